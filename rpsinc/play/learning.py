"""What a game learns of its players and its camera, and where that is kept."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from calibration.lag import Lag
from calibration.profile import Example, Origin, Profile
from rpsinc.config.reading import ReadingSetup, example_of
from rpsinc.config.seats import Control, Seat, folded, sides_with
from rpsinc.config.settings import Settings
from rpsinc.errors import AppError
from rpsinc.play.rounds import RoundResult
from rpsinc.play.video import VideoInput
from rpsinc.storage.stores import Stores

Lesson = tuple[str, Example]
"""A throw, and the name of the profile that learned it."""


@dataclass
class _Pupil:
    profile: Profile
    is_guest: bool  # whose lessons last only for this run
    is_stored: bool = False


class GameLearning:
    """The lessons of one game's rounds. Each is stored at once, with the round that it came from.

    `deleted` names the profiles that have been deleted under it, and that it leaves so.
    """

    def __init__(self, stores: Stores | None, video: VideoInput, game: str) -> None:
        self._stores, self._video, self._game = stores, video, game
        self._store = stores.profiles if stores and video.shows_people else None
        self._guests = self._store.guests if self._store else {}
        self._pupils: dict[str, _Pupil] = {}  # by their profiles' names, folded
        self._by_seat: dict[Seat, _Pupil] = {}
        self._seated: list[_Pupil] = []
        self._lag = Lag() if video.is_scripted else self._settings.lag
        self.deleted: set[str] = set()

    @property
    def setup(self) -> ReadingSetup:
        """How to read the seated hands, by all that is known now."""
        profiles, strict = [pupil.profile for pupil in self._seated], self._video.is_strict
        return ReadingSetup.of(profiles, self._settings, strict=strict, lag=self._lag)

    def seat(self, seats: Sequence[Seat]) -> None:
        """Take up the profiles of those who throw by hand."""
        self._seated = [self._pupil(seats[side]) for side in sides_with(Control.HAND, seats)]
        self.refresh()

    def refresh(self) -> None:
        """Read the profiles as they are stored now. A read that fails changes nothing."""
        found: dict[str, Profile | None] = dict.fromkeys(self._pupils)
        if self._pupils and self._stores and (store := self._store):
            read = partial(self._stores.database.transact, commits=False)
            try:
                found = read(lambda: {key: store.get(key) for key in self._pupils})
            except AppError:
                return
        for key, pupil in self._pupils.items():
            stored = found[key]
            if pupil.is_stored and not stored:
                self.deleted.add(key)
            elif stored and stored.examples:  # calibrated, perhaps anew
                self.deleted.discard(key)
                pupil.is_guest = False
            pupil.profile = stored or Profile(name=pupil.profile.name)
            pupil.is_stored = bool(stored)
            if pupil.is_guest and (guest := self._guests.get(key)):
                pupil.profile = pupil.profile.model_copy(update={"learned": guest.learned})

    def time(self, result: RoundResult) -> None:
        """Learn the lag from a round that has just been thrown, void or not."""
        if result.verdict and self._video.is_strict:
            self._lag = self.setup.lag_after(result.verdict)

    def learn(self, result: RoundResult, step: int) -> None:
        """Learn the hands of a round that stands as `step`."""
        lessons = []
        for side, (seat, throw) in enumerate(zip(result.seats, result.throws, strict=True)):
            hand, pupil = result.hand(side), self._by_seat.get(seat)
            if self._video.is_strict and hand and pupil and (example := example_of(hand, throw)):
                origin = {"origin": Origin(self._game, step, side)}
                lessons.append((pupil.profile.name, example.model_copy(update=origin)))
        self.teach(lessons)

    def teach(self, lessons: Iterable[Lesson]) -> None:
        """Learn each, in place of any that came from the same throw."""
        for name, example in lessons:
            self._change(name, partial(Profile.learning, example=example))

    def unlearn_beyond(self, step: int) -> list[Lesson]:
        """Forget the rounds after `step`, even those of an earlier day. Gives what it forgot."""

        def is_undone(origin: Origin | None) -> bool:
            return bool(origin and origin.game == self._game and origin.step > step)

        taught = [*self._guests.values()]
        self._guests.update({key: each.unlearning(is_undone) for key, each in self._guests.items()})
        if self._store:
            taught += self._store.taught_by(self._game)
            self._store.unlearn(self._game, is_undone)
        return [(p.name, each) for p in taught for each in p.learned if is_undone(each.origin)]

    def save_lag(self) -> None:
        """Keep what has been learned of the camera."""
        if self._stores and not self._video.is_scripted and self._lag != self._settings.lag:
            self._stores.settings.change(lag=self._lag)

    @property
    def _settings(self) -> Settings:
        return self._stores.settings.current if self._stores else Settings()

    def _change(self, name: str, change: Callable[[Profile], Profile]) -> None:
        key, pupil = folded(name), self._pupils.get(folded(name))
        if not self._store or (pupil.is_guest if pupil else key in self._guests):
            self._guests[key] = change(self._guests.get(key) or Profile(name=name))
        elif key not in self.deleted:
            self._store.update(name, change, may_add=not (pupil and pupil.is_stored))

    def _pupil(self, seat: Seat) -> _Pupil:
        profile = self._store.of(seat) if self._store else Profile(name=seat.name)
        fresh = _Pupil(profile, is_guest=not (self._store and seat.is_named))
        self._by_seat[seat] = pupil = self._pupils.setdefault(folded(profile.name), fresh)
        return pupil
