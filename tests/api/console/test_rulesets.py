"""Every ruleset in the page, on a game that its bot has played."""

import json
import re
from pathlib import Path

import pytest
from playwright.async_api import expect

from service.rules.registry import RULESET_IDS
from service.rules.ruleset import BOT_PLAYERS
from service.rules.testing import bot_game
from tests.support.browser import PHONE, act, button, overflowing, sheet
from tests.support.exports import export_of, file_of, imported
from tests.support.service import ok

EVERY_ACT = Path(__file__).with_name("every-act.js").read_text().replace("../../../api/console/", "../")
LONG_GAME = 150


@pytest.mark.parametrize("ruleset", RULESET_IDS)
async def test_a_long_game_is_drawn_in_every_kind_of_state_for_every_role_and_its_forms_lose_nothing(
    visit, service, ruleset
):
    game = imported(service, file_of(export_of(bot_game(ruleset, seed=3, acts=LONG_GAME, thorough=False))))
    names = [one["name"] for one in game.state()["sheets"].values()]
    player = BOT_PLAYERS[0]
    game.tokens[player] = ok(game.request("POST", f"/members/{player}/token"))["token"]
    game.seat("watcher", "spectator")
    page = await visit.game(game, viewport=PHONE)
    await page.route("**/every-act.js", lambda route: route.fulfill(body=EVERY_ACT, content_type="text/javascript"))

    await button(page, "Sheets").click()
    await expect(sheet(page, names[0]).first).to_be_visible()
    assert await overflowing(page) == []
    await button(page, "Reports").click()
    await expect(page.get_by_role("region", name="Dice").get_by_role("figure").first).to_be_visible()
    assert await overflowing(page) == []
    assert not re.search(r"undefined|null|NaN|\[object|Redo", await page.locator(".reports").text_content())
    ids = {id_ for id_, one in game.state()["sheets"].items() if id_ != one["name"]}
    cells = await page.locator(".figures :is(th, td)").all_text_contents()
    assert [one for one in cells if one in ids or re.search(r"_|[a-z]\.[a-z]|\dT\d|Member name", one)] == []

    for member in ("gm", player, "watcher"):
        drawn = await page.evaluate(
            """async ([token, place, replay]) => {
                await (await import("./console/door/admission.js")).admit(token);
                const { drawEveryAct } = await import("./console/tests/every-act.js");
                return JSON.stringify(await drawEveryAct(place, replay));
            }""",
            [game.tokens[member], {"game": game.id, "member": member}, game.request("GET", "/replay", member).text],
        )
        drawn = json.loads(drawn)
        assert (drawn["slips"], drawn["state"]) == ([], game.state(member))
        assert all(name in drawn["generic"] for name in names)
        assert member != "gm" or len(drawn["filled"]) > LONG_GAME / 2
        for played, read in drawn["filled"]:
            assert _stated(read) == _stated(played)


@pytest.mark.parametrize(
    ("ruleset", "fields", "pool"),
    [("valoria", {"attributes": {"body": 3, "mind": 2}}, "Body"), ("chronicles_rpg", {}, "Finesse")],
)
async def test_the_other_games_roll_in_two_clicks_and_undo_in_three(visit, service, ruleset, fields, pool):
    game = service.new_game(ruleset)
    number = game.play(f"{ruleset}.create_character", id="oda", name="Oda", owner="ana", **fields)["number"] + 1
    gm = await visit.game(game)

    await sheet(gm, "Oda").get_by_role("button", name=pool).click()
    await expect(gm.locator(".preview")).to_contain_text("% Failure")
    await button(gm.get_by_role("dialog"), "Roll").click()
    await expect(act(gm, number)).to_contain_text(pool)
    await expect(act(gm, number).locator(".die").first).to_be_visible()

    await act(gm, number).click()
    await button(gm, "Undo").click()
    await button(gm, "Confirm").click()
    await expect(act(gm, number)).to_contain_text("Undone by GM")


def _stated(value):
    """A form leaves out what is empty."""
    if isinstance(value, list):
        return [_stated(item) for item in value]
    if not isinstance(value, dict):
        return value
    kept = {name: _stated(item) for name, item in value.items()}
    return {name: item for name, item in kept.items() if item not in (None, "", [], {})}
