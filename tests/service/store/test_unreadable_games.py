"""A game whose ruleset this node does not have."""

from service.runtime.settings import ServiceSettings
from service.store.credentials import add_key
from service.store.database import Database
from tests.support.service import problem


async def test_it_is_hidden_from_other_applications_and_its_owner_can_erase_it(service, second_node):
    game = service.new_game().on(second_node)
    game.tokens |= {"owner": service.key, "other": "chk_of_a_neighbour"}
    async with Database.opened(ServiceSettings(database_url=service.database_url)) as database:
        await add_key(database, "neighbour", game.tokens["other"], "")
        await database.fetch("UPDATE games SET ruleset = 'uninstalled' WHERE id = $1", game.id)

        assert problem(game.request("GET", "/state", "owner"), 503) == "missing_ruleset"
        for method in "GET", "DELETE":
            assert problem(game.request(method, by="other"), 404) == "unknown_game"
        assert problem(game.request("DELETE"), 403) == "key_only"
        assert game.request("DELETE", by="owner", headers={"If-Match": '"1"'}).status_code == 412

        for _ in range(2):
            assert game.request("DELETE", by="owner", headers={"Idempotency-Key": "once"}).status_code == 204

        assert await database.fetch("SELECT FROM acts WHERE game = $1", game.id) == []
        assert problem(game.request("GET", by="owner"), 404) == "unknown_game"
