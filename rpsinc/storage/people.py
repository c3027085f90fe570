"""The people in the stored files. A person is their name, in any letter case."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from game.opponents.levels import OPPONENTS
from game.stock.typed_game import DEFAULT_NAMES
from rpsinc.config.seats import FORMER_PLAYER, LONGEST_NAME, Control, Seat, clean_name, is_same
from rpsinc.errors import AppError
from rpsinc.storage.contests import SavedContest
from rpsinc.storage.records import Result
from rpsinc.storage.saved import SavedGame
from rpsinc.storage.stores import Stores

_PARTLY = "Some files could not be saved, and still have the name {}."


def known_names(stores: Stores) -> list[str]:
    """Everybody who has played or has a profile, each once, by their latest spelling."""
    names = {name.casefold(): name for name in _mentioned(stores) if 0 < len(name) <= LONGEST_NAME}
    return [names[key] for key in sorted(names) if not is_same(key, FORMER_PLAYER)]


def take_first_seat(stores: Stores, name: str, control: Control) -> None:
    """Make that person the one who plays alone. If they had the second seat, the two swap."""
    first, second = stores.settings.current.seats
    if is_same(name, second.name) and not is_same(name, first.name):
        second = second.model_copy(update={"name": first.name, "profile": first.profile})
    seat = first if name == first.name else Seat(name=name)
    stores.settings.change(seats=(seat.using(control), second))


def rename(stores: Stores, name: str, typed: str) -> str:
    """Give a person another name wherever they are kept, and return it. Nobody is merged."""
    new_name = clean_name(typed)
    seats = stores.settings.current.seats
    reserved = (seat.name for seat in (*seats, *map(Seat.computer, OPPONENTS.values())))
    taken = (*known_names(stores), *reserved, FORMER_PLAYER)
    if not is_same(name, new_name) and any(is_same(new_name, other) for other in taken):
        raise AppError(f"There is already a player called {new_name}.")
    _rewrite_records(stores, partial(_in_result, name, new_name))
    saved = (
        stores.profiles.rename(name, new_name),
        stores.solving.change(name, lambda own: own.model_copy(update={"name": new_name})),
        stores.games.rewrite(partial(_in_game, name, new_name)),
        stores.contests.rewrite(partial(_in_contest, name, new_name)),
    )
    stores.settings.change(seats=tuple(_in_seat(name, new_name, seat) for seat in seats))
    if not all(saved):
        stores.folder.warn(_PARTLY.format(name))
    return new_name


def delete(stores: Stores, name: str) -> None:
    """Forget a person. Other people keep their games against them, as against a former player."""

    def result_without(result: Result) -> Result | None:
        after = _in_result(name, FORMER_PLAYER, result)
        people = {after.names[side] for side in (0, 1) if not after.computer(side)}
        return None if people == {FORMER_PLAYER} else after

    def game_without(game: SavedGame) -> SavedGame | None:
        return None if any(_is_theirs(name, seat) for seat in game.seats) else game

    def contest_without(saved: SavedContest) -> SavedContest:
        for entrant, seat in enumerate(saved.seats):
            saved = saved.without(entrant) if _is_theirs(name, seat) else saved
        return _in_contest(name, FORMER_PLAYER, saved)

    _rewrite_records(stores, result_without)
    saved = (
        stores.solving.change(name, lambda _: None),
        stores.games.rewrite(game_without),
        stores.contests.rewrite(contest_without),
    )
    stores.settings.change(seats=tuple(_vacated(name, stores.settings.current.seats)))
    stores.profiles.guests.pop(name, None)
    if stores.profiles.get(name):
        stores.profiles.delete(name)
    if not all(saved):
        stores.folder.warn(_PARTLY.format(name))


def _mentioned(stores: Stores) -> Iterator[str]:
    yield from (profile.name for profile in stores.profiles.all())
    yield from (solver.name for solver in stores.solving.all())
    seats = [seat for each in stores.games.unfinished() for seat in each.document.seats]
    seats += [seat for each in stores.contests.unfinished() for seat in each.document.seats]
    yield from (seat.name for seat in seats if not seat.opponent)
    for result in stores.records.results():
        yield from (result.names[side] for side in (0, 1) if not result.computer(side))


def _rewrite_records(stores: Stores, change: Callable[[Result], Result | None]) -> None:
    """This comes first, so that a folder which cannot be changed is left as it was."""
    if stores.games.is_in_use() or stores.contests.is_in_use():
        raise AppError("A game is open in another window. Close it first.")
    if not stores.records.rewrite(partial(map, change)):
        raise AppError("The records could not be saved, so nothing was changed.")


def _vacated(name: str, seats: Sequence[Seat]) -> Iterator[Seat]:
    """The settings' seats, without that person or their profile."""
    for side, seat in enumerate(seats):
        changes: dict[str, str | None] = {}
        if is_same(seat.name, name):
            is_free = not is_same(DEFAULT_NAMES[side], seats[1 - side].name)
            changes["name"] = DEFAULT_NAMES[side if is_free else 1 - side]
        if changes or is_same(seat.profile or "", name):
            changes["profile"] = None
        yield seat.model_copy(update=changes)


def _is_theirs(name: str, seat: Seat) -> bool:
    return not seat.opponent and is_same(seat.name, name)


def _in_seat(name: str, new_name: str, seat: Seat) -> Seat:
    """`seat` with a person renamed, whether they sit in it or only lend it their profile."""
    changes = {"name": new_name} if is_same(seat.name, name) else {}
    changes |= {"profile": new_name} if is_same(seat.profile or "", name) else {}
    return seat.model_copy(update=changes)


def _in_seats(name: str, new_name: str, seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
    return tuple(seat if seat.opponent else _in_seat(name, new_name, seat) for seat in seats)


def _in_result(name: str, new_name: str, result: Result) -> Result:
    names = tuple(
        new_name if is_same(each, name) and not result.computer(side) else each
        for side, each in enumerate(result.names)
    )
    return result.model_copy(update={"names": names})


def _in_game(name: str, new_name: str, game: SavedGame) -> SavedGame:
    return game.model_copy(update={"seats": _in_seats(name, new_name, game.seats)})


def _in_contest(name: str, new_name: str, saved: SavedContest) -> SavedContest:
    game = saved.game and _in_game(name, new_name, saved.game)
    return saved.model_copy(update={"seats": _in_seats(name, new_name, saved.seats), "game": game})
