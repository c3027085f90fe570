"""Plain rock, paper, scissors, with no board."""

from rpsinc.play.modes.short_game import ShortGame


class BestOfThreeMode(ShortGame):
    """The first to two wins."""

    title, about, target = "Best of three", "No board. Under a minute", 2

    @property
    def news(self) -> str:
        if not (throws := self.last_throws):
            return ""
        if (taker := self.taker) is None:
            return "The same! Throw again."
        won, lost = throws[taker].capitalize(), throws[1 - taker]
        return f"{won} beats {lost}: a star for {self.names[taker]}."
