"""The offline game ships in `service.rules.testing`."""

from service.rules.testing import OfflineGame, as_json, bot_game, refused
from service.rules.testing.offline import ListLog, run

__all__ = ["ListLog", "OfflineGame", "as_json", "bot_game", "refused", "run"]
