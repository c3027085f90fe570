"""Files of replays, and of a game master's table, open whole."""

import shutil

from game.showdown.party import party_toml
from rpsinc.data.opening import open_stores
from rpsinc.replay.catalogue import catalogue
from rpsinc.storage.recordings import read_corrections
from tests.release.test_files_1 import assert_whole
from tests.release.test_surface_1 import SAMPLES as VERSION_1
from tests.release.test_surface_1 import parsed
from tests.support.games import played

# Its sitting and party are of version 2, and its replays and corrections of version 1.
SAMPLES = VERSION_1.with_name("version-5")


def test_stored_files(home):
    shutil.copytree(SAMPLES, home)
    stores = open_stores((warnings := []).append)
    (table,) = stores.party.all()
    opened = {
        "sittings/*.json": (saved := table.sittings[0].document),
        "replays.json": {"games": stores.replays.all()},
        "recordings/*.corrections.json": read_corrections(home / "recordings" / "game.mkv"),
    }
    assert_whole(opened, SAMPLES)
    assert party_toml(table.party) == table.path.read_text(encoding="utf-8")
    sitting = saved.sitting
    assert (table.party.name, sitting.opposition) == ("Sundays", ("the troll",))
    assert (sitting.names(sitting.turns[0]), sitting.penalties(1)) == (
        ("The Scholar", "the troll"),
        [],
    )
    history = catalogue(stores)[0].history()
    assert history.game == played("sr ps rr rr rr rr", history.game.rules)
    assert warnings == []


def test_export_keeps_its_options():
    flags = "last --out a.mp4 --full --portrait --force --rules quick"
    given = parsed("export", *flags.split())
    assert [given[name] for name in ("full", "portrait", "force", "rules")] == [True] * 3 + [
        "quick"
    ]
