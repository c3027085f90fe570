"""What a game learns of its players and its camera, and where that is kept."""

from collections.abc import Sequence
from dataclasses import dataclass

from calibration.lag import Lag
from calibration.profile import Example, Profile
from rpsinc.config.reading import ReadingSetup, example_of
from rpsinc.config.seats import Control, Seat, sides_with
from rpsinc.config.settings import Settings
from rpsinc.play.rounds import RoundResult
from rpsinc.play.video import VideoInput
from rpsinc.storage.stores import Stores

_SAVE_EVERY_STEPS = 10


@dataclass
class _Pupil:
    profile: Profile
    is_guest: bool  # whose lessons last only for this run
    has_news: bool = False


@dataclass(frozen=True)
class _Lesson:
    step: int
    pupil: _Pupil
    example: Example


class GameLearning:
    """The lessons of one game's rounds. One that is undone or corrected is unlearned."""

    def __init__(self, stores: Stores | None, video: VideoInput) -> None:
        self._stores, self._video = stores, video
        self._pupils: dict[str, _Pupil] = {}  # by their profiles' names
        self._by_seat: dict[Seat, _Pupil] = {}
        self._seated: list[_Pupil] = []
        self._lessons: list[_Lesson] = []
        self._lag = Lag() if video.is_scripted else self._settings.lag

    @property
    def setup(self) -> ReadingSetup:
        """How to read the seated hands, by all that is known now."""
        profiles, strict = [pupil.profile for pupil in self._seated], self._video.is_strict
        return ReadingSetup.of(profiles, self._settings, strict=strict, lag=self._lag)

    def seat(self, seats: Sequence[Seat]) -> None:
        """Take up the profiles of those who throw by hand, as they are stored now."""
        self.save()
        self._seated = [self._pupil(seats[side]) for side in sides_with(Control.HAND, seats)]

    def time(self, result: RoundResult) -> None:
        """Learn the lag from a round that has just been thrown, void or not."""
        if result.verdict and self._video.is_strict:
            self._lag = self.setup.lag_after(result.verdict)

    def learn(self, result: RoundResult, step: int) -> None:
        """Learn the hands of a round that stands as `step`, in place of any that stood there."""
        self.unlearn_beyond(step - 1)
        for side, (seat, throw) in enumerate(zip(result.seats, result.throws, strict=True)):
            hand, pupil = result.hand(side), self._by_seat.get(seat)
            if self._video.is_strict and hand and pupil and (example := example_of(hand, throw)):
                pupil.profile, pupil.has_news = pupil.profile.learning(example), True
                self._lessons.append(_Lesson(step, pupil, example))
        if step % _SAVE_EVERY_STEPS == 0:
            self.save()

    def unlearn_beyond(self, step: int) -> None:
        """Forget the rounds after `step`, which no longer stand."""
        while self._lessons and self._lessons[-1].step > step:
            lesson = self._lessons.pop()
            pupil = lesson.pupil
            pupil.profile, pupil.has_news = pupil.profile.unlearning(lesson.example), True

    def save(self) -> None:
        """Store what is new."""
        if not (stores := self._stores) or not self._video.shows_people:
            return
        for name, pupil in self._pupils.items():
            if pupil.has_news and pupil.is_guest:
                stores.profiles.guests[name] = pupil.profile.learned
            elif pupil.has_news:
                stores.profiles.change(name, learned=pupil.profile.learned)
            pupil.has_news = False
        if not self._video.is_scripted and self._lag != self._settings.lag:
            stores.settings.change(lag=self._lag)

    @property
    def _settings(self) -> Settings:
        return self._stores.settings.current if self._stores else Settings()

    def _pupil(self, seat: Seat) -> _Pupil:
        profile, store = Profile(name=seat.name), self._stores and self._stores.profiles
        if store and self._video.shows_people:
            profile = store.of(seat)
        is_guest = not (seat.is_named or profile.examples)
        if store and is_guest:
            profile = profile.model_copy(update={"learned": store.guests.get(profile.name, ())})
        # The same object as before, so that its earlier lessons can still be unlearned.
        pupil = self._pupils.setdefault(profile.name, _Pupil(profile, is_guest))
        pupil.profile, pupil.is_guest = profile, is_guest
        self._by_seat[seat] = pupil
        return pupil
