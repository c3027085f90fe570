"""Adds imported items to the database. Nothing that is there is lost, or added twice."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial, reduce
from typing import Any

from pydantic import BaseModel

from calibration.profile import Profile
from rpsinc.config.seats import FORMER_PLAYER, folded
from rpsinc.errors import AppError
from rpsinc.storage.files import as_json
from rpsinc.storage.players import player_id
from rpsinc.storage.records import Score, in_letters
from rpsinc.storage.replays import ReplayNotes
from rpsinc.storage.saved import Save, SavedGame
from rpsinc.storage.solving import Solver
from rpsinc.storage.stores import Stores


class Merger:
    """Works inside a transaction. An item that has been added is found the next time."""

    def __init__(self, stores: Stores) -> None:
        self._stores = stores
        self._added: set[tuple[type, str]] = set()

    def introduce(self, items: Iterable[BaseModel]) -> None:
        """Add the people of these results, each as their name was last spelt."""
        scores = (each for each in items if isinstance(each, Score))
        sides = (side for each in scores for side in zip(each.names, each.computers, strict=True))
        for name in {folded(name): name for name, computer in sides if not computer}.values():
            player_id(self._stores.database, name)

    def add(self, item_id: str, item: BaseModel, saved_s: float) -> bool:
        """Whether the database lacked any of it."""
        match item:
            case Score():
                return self._add_score(item)
            case Save():
                return self._add_save(item_id, item, saved_s)
            case Profile():
                return self._add_profile(item)
            case Solver():
                return self._add_solver(item)
        assert isinstance(item, ReplayNotes)
        return self._add_notes(item_id, item)

    def _free_id(
        self, item: BaseModel, item_id: str, find: Callable[[str], list[Any]]
    ) -> str | None:
        """None if it is stored. Another item with the same id stays, and this gets a new one."""
        # What was there before may have been renamed since. What we added must match in full.
        for each_id in _ids_for(item, item_id):
            content = partial(_content, with_names=(type(item), each_id) in self._added)
            if not (found := find(each_id)):
                break
            if content(found[0]) == content(item):
                return None
        self._added.add((type(item), each_id))
        return each_id

    def _add_score(self, score: Score) -> bool:
        sides = zip(score.names, score.computers, strict=True)
        if {name for name, computer in sides if not computer} == {FORMER_PLAYER}:
            return False
        if game_id := self._free_id(score, score.game_id, self._stores.records.scores):
            self._stores.records.enter(score.model_copy(update={"game_id": game_id}))
        return bool(game_id)

    def _add_save(self, save_id: str, saved: Save, saved_s: float) -> bool:
        stores = self._stores
        store = next(s for s in (stores.games, stores.sittings, stores.contests) if s.holds(saved))
        if isinstance(saved, SavedGame):
            for finished in stores.records.scores(save_id):
                if finished.throws.startswith(in_letters(saved.rounds)):
                    return False
                save_id += "-2"  # or resuming it would strike that result out
        free_id = self._free_id(saved, save_id, lambda own: [s.document for s in store.all(own)])
        if free_id:
            store.slot(free_id).save(saved, saved_s)
        return bool(free_id)

    def _add_profile(self, theirs: Profile) -> bool:
        ours = self._stores.profiles.get(theirs.name) or Profile(name=theirs.name)
        if ours.examples and theirs.examples and ours.examples != theirs.examples:
            raise AppError(f"{ours.name} has another calibration here. To replace it, delete it.")
        known = {each.points for each in ours.learned}
        learned = (*(each for each in theirs.learned if each.points not in known), *ours.learned)
        if ours.learned and learned != ours.learned:
            learned = reduce(Profile.learning, learned, Profile(name=ours.name)).learned
        merged = _filled(ours, theirs) | {"name": ours.name, "learned": learned}
        if is_new := merged != dict(ours):
            self._stores.profiles.change(ours.name, **merged)
        return is_new

    def _add_solver(self, theirs: Solver) -> bool:
        ours = self._stores.solving.of(theirs.name)
        solved = tuple(dict.fromkeys(ours.solved + theirs.solved))
        merged = (ours if ours.puzzle else theirs).model_copy(update={"solved": solved})
        self._stores.solving.change(theirs.name, lambda _: merged)
        return merged != ours

    def _add_notes(self, game_id: str, theirs: ReplayNotes) -> bool:
        ours = self._stores.replays.of(game_id)
        videos = tuple(dict.fromkeys(ours.videos + theirs.videos))
        merged = _filled(ours, theirs) | {"videos": videos}
        if is_new := merged != dict(ours):
            self._stores.replays.change(game_id, lambda _: merged)
        return is_new


def _ids_for(item: BaseModel, item_id: str) -> Iterator[str]:
    yield item_id
    yield f"{item_id}-{hashlib.sha256(_content(item, with_names=False).encode()).hexdigest()[:6]}"


def _filled(ours: BaseModel, theirs: BaseModel) -> dict[str, Any]:
    """Our fields, with theirs where ours are empty."""
    return {key: value or getattr(theirs, key) for key, value in ours}


def _content(item: BaseModel, *, with_names: bool) -> str:
    """What makes two items the same, whatever their ids."""
    spelt: Callable[[str], str] = folded if with_names else lambda _: ""
    if isinstance(item, Save):
        return as_json(item.with_players(spelt))
    assert isinstance(item, Score)
    ignored = {"game_id": "", "names": tuple(map(spelt, item.names))}
    return item.model_copy(update=ignored).model_dump_json(exclude={"finished_at"})
