"""A Showdown sitting as it is written down."""

from typing import Self

from pydantic import BaseModel, ConfigDict, model_validator

from game.showdown.sitting import Sitting
from rpsinc.config.seats import Control


class SavedSitting(BaseModel):
    """A saved sitting. `controls` says how each character throws, and last, the game master."""

    model_config = ConfigDict(frozen=True)

    version: int = 1
    sitting: Sitting
    controls: tuple[Control, ...]

    @model_validator(mode="after")
    def _seats_everybody(self) -> Self:
        if len(self.controls) != len(self.sitting.party.characters) + 1:
            raise ValueError("one control for each character, and one for the game master")
        return self
