"""What the banner says of a void round or a pause."""

from typing import Any

from rpsinc.play.view import GameView, PauseReason
from rpsinc.ui.kit import Colour, theme


def trouble_in(view: GameView[Any]) -> tuple[str, Colour] | None:
    """The banner's words and colour, or None while all goes well."""
    advice = list(dict.fromkeys(f.advice for f in view.last.faults if f)) if view.last else []
    if view.paused is None and view.last and advice:
        shared_advice = f" {advice[0]}" if len(advice) == 1 else ""
        return f"Void. {view.last.void_reason}.{shared_advice}", theme.ALARM_DEEP
    if view.paused is None or view.mode.is_over:
        return None
    if view.trouble:
        return "Waiting for the camera. Your game is safe.", theme.PANEL_LIGHT
    go, tip = "Thumbs up" if view.is_live else "Press Enter", "".join(advice[:1])
    signs = " Palms up to review." * bool(view.correctable)
    signs += " Thumbs down to undo." * view.mode.can_undo
    others = signs if view.is_live else ""
    return {
        PauseReason.NOT_STARTED: (
            f"{go} to start. Then pump your fist to the count, and throw on “shoot”."
        ),
        PauseReason.UNDONE: f"Undone. {go} to throw that round again.",
        PauseReason.REDONE: f"The round is back. {go} to go on.",
        PauseReason.CORRECTED: f"Corrected. {go} to go on.",
        PauseReason.HANDS_AWAY: f"A hand is out of view. {go} to go on.{others}",
        PauseReason.MANY_VOIDS: f"Three voids running. {tip} Or calibrate, or use the keys.",
        PauseReason.CAMERA: f"The camera is ready. {go} to go on.",
        PauseReason.CLIP_ENDED: "The clip has no more rounds.",
    }.get(view.paused, f"Paused. {go} to go on.{others}"), theme.GOLD
