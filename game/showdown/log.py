"""A sitting as Markdown."""

import re
from collections.abc import Iterator

from game.showdown.sitting import Sitting
from game.text import one_line

_MEMBER = re.compile(r"(?m)^Game master: (.+)$|^- (.+?): ")


def as_text(typed: str) -> str:
    """Escape typed text, so that no Markdown reader takes it for markup, HTML or a link."""
    line = one_line(" ".join(typed.split()))
    line = re.sub(r"([\\`*_{}\[\]()<>#+\-=!|~&$@^])", r"\\\1", line)
    return re.sub(r"(:(?=\S)|(?<=\d)\.|\.(?=\w))", r"\\\1", line)


def markdown_log(sitting: Sitting) -> str:
    """The party, then every turn."""
    party = sitting.party
    heading = f"# Showdown: {as_text(party.name)}" if party.name else "# Showdown"
    lines = [heading, "", f"Game master: {as_text(party.game_master)}", ""]
    for place, character in enumerate(party.characters):
        traits = ", ".join(f"{as_text(t.name)} ({t.power})" for t in party.traits_of(place))
        lines.append(f"- {as_text(character.name)}: {traits}")
    for number in range(len(sitting.turns)):
        lines += ["", *_turn(sitting, number)]
    return "\n".join(lines) + "\n"


def members_in(log: str) -> list[str]:
    """The names in a log that `markdown_log` wrote. Some other text may come with them."""
    return [re.sub(r"\\(.)", r"\1", "".join(each)) for each in _MEMBER.findall(log)]


def _turn(sitting: Sitting, number: int) -> Iterator[str]:
    turn = sitting.turns[number]
    names = sitting.names(turn)
    actor, other = map(as_text, names)
    if turn.passed:
        yield f"## Turn {number + 1}: {actor} passes"
        return
    yield f"## Turn {number + 1}: {actor} against {other}"
    if turn.difficulty:
        yield f"\nDifficulty: {turn.difficulty}"
    for name, goal in ((actor, turn.goal), (other, turn.opponent_goal)):
        if goal:
            yield f"\n{name} is after: {as_text(goal)}"
    if turn.claims:
        yield ""
    for claim in turn.claims:
        ruling = "allowed" if claim.allowed else "refused"
        trait = f"{as_text(claim.trait.name)} ({claim.trait.power})"
        if turn.characters[claim.side] is None:
            yield f"- {other} has {trait}"
        else:
            yield f"- {(actor, other)[claim.side]} names {trait}: {ruling}"
    yield ""
    for count, played in enumerate(sitting.rounds(number), 1):
        yield f"{count}. {as_text(played.sentence(names))}"
    yield f"\n**Outcome:** {as_text(sitting.outcome(number) or 'not settled yet.')}"
    if turn.penalty:
        yield f"\n**Penalty:** {as_text(turn.penalty)}{' (lifted)' * turn.lifted}"
