"""How hard the computer is as game master."""

from enum import StrEnum

from game.showdown.duel import Power
from game.showdown.traits import Trait

_HOME_GROUND = Trait(name="Home Ground", power=Power.TIES)
_RELENTLESS = Trait(name="Relentless", power=Power.CARRY)
_AMBUSH = Trait(name="Ambush", power=Power.BANK)


class Difficulty(StrEnum):
    """Each lowers the chance of every actor, whatever their powers.

    `carry` alone is no step, since it does nothing against `ties`.
    """

    FAIR = "fair"
    TOUGH = "tough"
    DEADLY = "deadly"

    @property
    def traits(self) -> tuple[Trait, ...]:
        """The game master's traits. They count in every test."""
        return {
            Difficulty.FAIR: (),
            Difficulty.TOUGH: (_HOME_GROUND,),
            Difficulty.DEADLY: (_HOME_GROUND, _RELENTLESS, _AMBUSH),
        }[self]
