"""Who is in the database. A person is known by their name, in any letter case."""

from rpsinc.config.seats import LONGEST_NAME, folded
from rpsinc.storage.database import Database

PEOPLE = "WHERE id > 0 AND computer = ''"
PERSON = "(SELECT id FROM players WHERE folded_name = ? AND computer = '')"


def known_names(database: Database) -> list[str]:
    """Everybody who has a game, a profile or a puzzle."""
    people = f"SELECT name FROM players {PEOPLE} ORDER BY folded_name"
    return [name for (name,) in database.run(people) if 0 < len(name) <= LONGEST_NAME]


def person_id(database: Database, name: str) -> int | None:
    """That person's id, if they are known."""
    found: int | None = database.run(f"SELECT {PERSON}", folded(name))[0][0]
    return found


def player_id(database: Database, name: str, computer: str | None = None) -> int:
    """In a transaction: that player's id. Somebody new is added."""
    who = folded(name), computer or ""
    find = "SELECT id FROM players WHERE folded_name = ? AND computer = ?"
    if not (found := database.run(find, *who)):
        add = "INSERT INTO players (name, folded_name, computer) VALUES (?, ?, ?)"
        database.run(add, name, *who)
    return int((found or database.run(find, *who))[0][0])
