"""Has a game's hands read, and learns from each round to read them better."""

import uuid
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from calibration.lag import Lag
from calibration.profile import Example, Origin, Profile
from rpsinc.config.reading import ReadingSetup, example_of
from rpsinc.config.seats import Seat, folded
from rpsinc.errors import AppError
from rpsinc.play.events import Listener
from rpsinc.play.modes.mode import Mode
from rpsinc.play.video import VideoInput
from rpsinc.rounds import Round
from rpsinc.storage.stores import Stores

Lesson = tuple[str, Example]
"""A throw, and the name of the profile that learned it."""


@dataclass
class _Pupil:
    profile: Profile
    is_guest: bool  # whose lessons last only for this run
    is_stored: bool = False


class GameLearning(Listener):
    """Tells the video how to read the players' hands. What a round teaches is stored at once.

    `deleted` names the profiles that have been deleted during the game. They stay deleted.
    If the players `are_strangers`, no profile is read or kept, not even for this run.
    """

    def __init__(
        self,
        stores: Stores,
        video: VideoInput,
        game_id: str | None = None,
        *,
        are_strangers: bool = False,
    ) -> None:
        self._stores, self.video, self._game = stores, video, game_id or uuid.uuid4().hex
        self._store = stores.profiles if video.shows_people and not are_strangers else None
        self._guests = self._store.guests if self._store else {}
        self._pupils: dict[str, _Pupil] = {}  # by their profiles' names, folded
        self._by_name: dict[str, _Pupil] = {}  # by their seats' names
        self._seated: list[_Pupil] = []
        self._undone: list[list[Lesson]] = []
        self._lag = Lag() if video.is_scripted else stores.settings.current.lag
        self.deleted: set[str] = set()
        self._is_active = False

    @property
    def setup(self) -> ReadingSetup:
        """How to read the seated hands, by all that is known now."""
        profiles, settings = [each.profile for each in self._seated], self._stores.settings.current
        return ReadingSetup.of(profiles, settings, strict=self.video.is_strict, lag=self._lag)

    def activated(self, seats: tuple[Seat, ...]) -> None:
        self._seated = [self._pupil(seat) for seat in seats if seat.uses_camera]
        self._is_active = True
        self.refresh()
        if self._seated:
            self.video.watch(self.setup)
        else:
            self.video.rest(for_long=bool(seats))

    def played(self, round_: Round) -> None:
        if round_.verdict and self.video.is_strict:  # even a void round tells of the lag
            self._lag = self.setup.lag_after(round_.verdict)
        self._learn(round_)

    def corrected(self, round_: Round) -> None:
        self._unlearn_beyond((round_.step or 0) - 1)
        self._learn(round_)

    def undone(self, step: int) -> None:
        self._undone.append(self._unlearn_beyond(step))

    def redone(self) -> None:
        self._teach(self._undone.pop())

    def changed(self, mode: Mode) -> None:
        self.refresh()
        if self._is_active and self._seated:
            self.video.adjust(self.setup)

    def suspended(self) -> None:
        self._is_active = False
        self.video.rest()
        if not self.video.is_scripted and self._lag != self._stores.settings.current.lag:
            self._stores.settings.change(lag=self._lag)

    def refresh(self) -> None:
        """Read the profiles as they are stored now. A read that fails changes nothing."""
        found: dict[str, Profile | None] = dict.fromkeys(self._pupils)
        if self._pupils and (store := self._store):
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

    def _learn(self, round_: Round) -> None:
        lessons, step = [], round_.step if self.video.is_strict else None
        for side, (name, throw) in enumerate(zip(round_.names, round_.throws, strict=True)):
            hand, pupil = round_.hand(side), self._by_name.get(name)
            if step and hand and pupil and (example := example_of(hand, throw)):
                origin = {"origin": Origin(self._game, step, side)}
                lessons.append((pupil.profile.name, example.model_copy(update=origin)))
        self._teach(lessons)

    def _teach(self, lessons: Iterable[Lesson]) -> None:
        """Learn each, in place of any that came from the same throw."""
        for name, example in lessons:
            self._change(name, partial(Profile.learning, example=example))

    def _unlearn_beyond(self, step: int) -> list[Lesson]:
        """Forget the rounds after `step`, even those of an earlier day. Gives what it forgot."""

        def is_undone(origin: Origin | None) -> bool:
            return bool(origin and origin.game == self._game and origin.step > step)

        taught = [*self._guests.values()]
        self._guests.update({key: each.unlearning(is_undone) for key, each in self._guests.items()})
        if self._store:
            taught += self._store.taught_by(self._game)
            self._store.unlearn(self._game, is_undone)
        return [(p.name, each) for p in taught for each in p.learned if is_undone(each.origin)]

    def _change(self, name: str, change: Callable[[Profile], Profile]) -> None:
        key, pupil = folded(name), self._pupils.get(folded(name))
        if not self._store or (pupil.is_guest if pupil else key in self._guests):
            self._guests[key] = change(self._guests.get(key) or Profile(name=name))
        elif key not in self.deleted:
            self._store.update(name, change, may_add=not (pupil and pupil.is_stored))

    def _pupil(self, seat: Seat) -> _Pupil:
        profile = self._store.of(seat) if self._store else Profile(name=seat.name)
        fresh = _Pupil(profile, is_guest=not (self._store and seat.is_named))
        self._by_name[seat.name] = pupil = self._pupils.setdefault(folded(profile.name), fresh)
        return pupil
