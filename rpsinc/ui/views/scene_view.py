"""Draws one scene of a replay, in the layout of live play."""

from collections.abc import Sequence

from pygame import FRect

from game.faults import Fault
from rpsinc.config.seats import face_of
from rpsinc.replay.scene import Scene
from rpsinc.ui.kit import Canvas, theme
from rpsinc.ui.views import board_view, booths, clash, duel_view, panels
from rpsinc.ui.views.board_view import AROUND_THE_STAGE, Places
from rpsinc.ui.views.layout import BANNER, STAGE
from rpsinc.ui.views.round_animation import RoundAnimation
from rpsinc.ui.views.video_view import VideoView
from vision.capture.frames import Frame
from vision.pipeline import FrameResult

_LISTED_WIDTH = 102


class SceneView:
    """Draws scenes. `is_calm` leaves out the movement that is only for show."""

    def __init__(self, *, is_calm: bool = False) -> None:
        self._is_calm, self._video = is_calm, VideoView()
        self._seen: FrameResult | None = None

    def draw(self, canvas: Canvas, scene: Scene, frame: Frame | None) -> None:
        """The stage, the columns and the foot."""
        self.draw_stage(canvas, scene, frame)
        self.draw_around(canvas, scene, AROUND_THE_STAGE)

    def draw_around(self, canvas: Canvas, scene: Scene, places: Places) -> None:
        """The players' cards and the foot."""
        if game := scene.game:
            animation = RoundAnimation.of(game, scene.age_s, is_calm=self._is_calm)
            board_view.draw_board(canvas, places, game.state, scene.names, animation)
        elif test := scene.test:
            for side, (card, name) in enumerate(zip(places.cards, test.names, strict=True)):
                powers = duel_view.powers_in(test.turn, side)
                duel_view.draw_side(canvas, card, side, name, test.duel, powers)
            rounds = duel_view.in_sets(test.rounds, lingers=scene.is_after)[-1]
            stake = duel_view.at_stake(test.turn, test.names)
            duel_view.draw_foot(canvas, places.foot, rounds, test.duel, stake)
        else:
            for side, (card, name) in enumerate(zip(places.cards, scene.names, strict=False)):
                panels.draw_column(canvas, card, side, name)
            _draw_list(canvas, places.foot, scene)

    def draw_stage(self, canvas: Canvas, scene: Scene, frame: Frame | None) -> None:
        """The picture or the drawn hands, what they threw, and the clash."""
        entry, is_calm = scene.entry, self._is_calm
        hands: Sequence[int] = ()
        if frame:
            if not (self._seen and self._seen.frame is frame):
                self._seen = FrameResult(frame)
            self._video.draw(canvas, STAGE, self._seen)
            hands = entry.round.hand_sides if entry and entry.video else range(len(scene.names))
        for side in range(len(entry.throws if entry else scene.names)):
            area = booths.area_of(STAGE, hands, side)
            throw = entry.throws[side] if entry and scene.is_after else None
            if side not in hands:
                face = face_of(scene.history.computers[side])
                booths.draw_booth(
                    canvas,
                    area,
                    side,
                    throw,
                    scene.count,
                    face,
                    is_calm=is_calm,
                    is_secret=bool(hands),
                )
            if entry and scene.is_after:
                fault = entry.round.faults[side] or (None if throw else Fault.NO_THROW)
                booths.draw_reading(canvas, area, side, throw, fault, BANNER.height + 4)
        if scene.shown and len(throws := list(filter(None, scene.shown.throws))) == 2:
            is_harmless = bool(scene.game and board_view.was_harmless(scene.game))
            clash.draw_clash(canvas, throws, scene.age_s, is_calm=is_calm, is_harmless=is_harmless)


def _draw_list(canvas: Canvas, area: FRect, scene: Scene) -> None:
    """With no board, the latest rounds take the track's place."""
    canvas.board(area)
    done = scene.history.rounds[: scene.shown.number + 1] if scene.shown else []
    for place, each in enumerate(done[-int(area.width // _LISTED_WIDTH) :]):
        x = area.left + _LISTED_WIDTH * (place + 0.6)
        canvas.text(f"{each.round.beat_s:.1f} s", (x, area.top + 26), 26, theme.MUTED, width=90)
        for side, throw in enumerate(each.throws):
            at = x, area.top + 84 + 72 * side
            if throw:
                canvas.chip(throw, at, 68)
            else:
                canvas.title("?", at, 56, theme.FAINT)
