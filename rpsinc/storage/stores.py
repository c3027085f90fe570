"""Everything in the player's folder, in one place."""

from collections.abc import Callable

from rpsinc.config.paths import data_path
from rpsinc.storage.contests import SavedContest
from rpsinc.storage.folder import DataFolder
from rpsinc.storage.parties import PartyStore
from rpsinc.storage.profiles import ProfileStore
from rpsinc.storage.records import RecordStore
from rpsinc.storage.replays import ReplayStore
from rpsinc.storage.saved import SavedGame, SavedSitting
from rpsinc.storage.saves import SaveStore
from rpsinc.storage.settings import SettingsStore
from rpsinc.storage.solving import SolvingStore


class Stores:
    """The stores under `RPSINC_HOME`."""

    def __init__(self, on_warning: Callable[[str], None]) -> None:
        self.folder = DataFolder(data_path(), on_warning)
        self.settings = SettingsStore(self.folder)
        self.profiles = ProfileStore(self.folder)
        self.records = RecordStore(self.folder)
        self.replays = ReplayStore(self.folder)
        self.games = SaveStore(self.folder, "games", SavedGame)
        self.sittings = SaveStore(self.folder, "sittings", SavedSitting)
        self.contests = SaveStore(self.folder, "contests", SavedContest)
        self.solving = SolvingStore(self.folder)
        self.party = PartyStore(self.folder, self.sittings)
