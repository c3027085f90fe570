"""How a contest stands: a knockout's bracket, a round robin's table, or a series' score."""

from pygame import FRect

from game.contests.contest import Format, Match
from game.contests.standings import standings
from rpsinc.storage.contests import SavedContest
from rpsinc.ui.kit import Canvas, Face, theme
from rpsinc.ui.views import panels
from rpsinc.ui.views.holdings import signed

_HEADER = 36


def draw_contest(canvas: Canvas, area: FRect, saved: SavedContest) -> None:
    """Draw every match, and highlight the next."""
    canvas.board(area)
    draw = {
        Format.SERIES: _draw_series,
        Format.KNOCKOUT: _draw_bracket,
        Format.ROUND_ROBIN: _draw_table,
    }
    draw[saved.contest.format](canvas, area.inflate(-20, -12), saved)


def _draw_bracket(canvas: Canvas, area: FRect, saved: SavedContest) -> None:
    contest, matches, now = saved.contest, saved.contest.matches(), saved.contest.next_match()
    step, room = (area.width + 24) / contest.stages, area.height - _HEADER
    height = min(104, room / 2 ** (contest.stages - 1) - 6)
    for stage in range(contest.stages):
        left, level = area.left + step * stage, [each for each in matches if each.stage == stage]
        heading = left + step / 2 - 12, area.top + 16
        canvas.title(contest.stage_name(stage), heading, 25, theme.GOLD)
        for place, match in enumerate(level):
            box, share = FRect(left, 0, step - 24, height), room / len(level)
            box.centery = area.top + _HEADER + share * (place + 0.5)
            if len(level) > 1:
                x, y = box.right + 11, box.centery + share * (0.5 - place % 2)
                corners = [box.midright, (x, box.centery), (x, y), (x + 13, y)]
                canvas.lines(corners, theme.BRASS, 2)
            _draw_match(canvas, box, match, saved, is_next=match == now)


def _draw_match(
    canvas: Canvas, box: FRect, match: Match, saved: SavedContest, *, is_next: bool
) -> None:
    canvas.board(box, theme.GOLD if is_next else theme.PANEL_LIGHT, theme.WELL)
    if is_next:
        canvas.outline(box.inflate(4, 4), theme.GOLD, 3)
    size = min(30, 0.38 * box.height)
    for line, entrant in enumerate(match.entrants):
        y = box.top + box.height * (0.27 + 0.46 * line)
        if entrant is None:
            blank = "A bye" if match.is_bye else "To be decided"
            canvas.text(blank, (box.left + 10, y), 0.85 * size, theme.FAINT, anchor="midleft")
            continue
        ink = theme.FAINT if match.is_settled else theme.CREAM
        ink = theme.MINT if match.winner == entrant else ink
        has_left = entrant in saved.contest.leavers
        note = "left" if has_left and (match.is_walkover or not match.is_settled) else ""
        if match.games and not match.is_walkover:
            last = match.games[-1]
            note = str(last.scores[last.pair.index(entrant)])
            if last.is_off_the_board:
                note = "won" if last.victor == entrant else "lost"
        name, room = saved.names[entrant], box.width - 26 - 1.7 * size * bool(note)
        canvas.text(name, (box.left + 10, y), size, ink, Face.BOLD, "midleft", room, size)
        canvas.text(note, (box.right - 10, y), size, ink, Face.BOLD, "midright", 1.7 * size)


def _draw_table(canvas: Canvas, area: FRect, saved: SavedContest) -> None:
    """A row for each entrant, and a column for each opponent, in the same order."""
    contest, table = saved.contest, standings(saved.contest)
    by_pair = {frozenset(match.entrants): match for match in contest.matches()}
    height, step = min(76, (area.height - _HEADER) / len(table)), min(92, 480 / len(table))
    size, first_x = min(30, 0.74 * height), area.right - 150 - step * (len(table) - 0.5)
    now = contest.next_match()
    for x, title in ((area.right - 108, "Margin"), (area.right - 34, "Points")):
        canvas.text(title, (x, area.top + 18), 21, theme.GOLD, Face.BOLD, width=68)
    for line, each in enumerate(table):
        name, y = saved.names[each.entrant], area.top + _HEADER + height * (line + 0.5)
        at, short = (first_x + step * line, area.top + 18), name.removeprefix("The ")
        canvas.text(short[: max(2, int(step / 13))], at, 20, theme.GOLD, Face.BOLD, width=step - 4)
        canvas.panel((area.left, y - height / 2 + 1, area.width, height - 2), theme.WELL, 4)
        canvas.title(str(each.place), (area.left + 20, y), size, theme.MUTED)
        label, ink = (f"{name} (left)", theme.FAINT) if each.has_left else (name, theme.CREAM)
        room = first_x - step / 2 - area.left - 52
        canvas.text(label, (area.left + 44, y), size, ink, Face.BOLD, "midleft", room)
        canvas.text(signed(each.margin), (area.right - 108, y), size, theme.MUTED, width=70)
        canvas.title(str(each.points), (area.right - 34, y), size, theme.GOLD)
        for place, other in enumerate(table):
            cell = FRect(0, 0, step - 4, height - 6)
            cell.center = first_x + step * place, y
            if match := by_pair.get(frozenset((each.entrant, other.entrant))):
                _draw_cell(canvas, cell, match, each.entrant, is_next=match == now)


def _draw_cell(canvas: Canvas, cell: FRect, match: Match, entrant: int, *, is_next: bool) -> None:
    size, is_wide = min(24, 0.8 * cell.height), cell.width > 60
    if not match.is_settled:
        canvas.panel(cell, theme.GOLD if is_next else theme.PANEL, 4)
        if is_next and is_wide:
            canvas.text("Next", cell.center, size, theme.INK, Face.BOLD)
        return
    outcomes = {entrant: ("Won", theme.GAIN_INK), None: ("Drew", theme.PANEL_LIGHT)}
    word, colour = outcomes.get(match.winner, ("Lost", theme.ALARM_DEEP))
    canvas.panel(cell, colour, 4)
    canvas.text(word if is_wide else word[0], cell.center, size, face=Face.BOLD)


def _draw_series(canvas: Canvas, area: FRect, saved: SavedContest) -> None:
    contest, (match,) = saved.contest, saved.contest.matches()
    needed = contest.best_of // 2 + 1
    for side, name in enumerate(saved.names):
        card = FRect(area.left + side * (area.width / 2 + 6), area.top + 6, area.width / 2 - 6, 290)
        panels.draw_nameplate(canvas, side, name, card)
        wins = match.wins(side)
        canvas.title(str(wins), (card.centerx, card.top + 122), 130, theme.PLAYER_COLOURS[side])
        for star in range(needed):
            at = card.centerx + 92 * (star - (needed - 1) / 2), card.bottom - 54
            canvas.prop("star" if star < wins else "no star", at, 88)
    if not match.games:
        canvas.text(f"The first to {needed} wins takes it.", (area.centerx, area.top + 400), 30)
    for line, (number, game) in enumerate(list(enumerate(match.games, 1))[-7:]):
        y = area.top + 322 + 29 * line
        canvas.text(f"Game {number}", (area.centerx, y), 23, theme.MUTED)
        for entrant, score in zip(game.pair, game.scores, strict=True):
            ink = theme.PLAYER_COLOURS[entrant] if game.victor == entrant else theme.FAINT
            is_unscored = game.is_off_the_board and game.victor == entrant
            at = area.centerx + 220 * (entrant - 0.5), y
            canvas.title("won" if is_unscored else str(score), at, 25, ink)
