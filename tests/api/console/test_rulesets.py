"""Every ruleset in the page, on a game that its bot has played."""

import pytest
from playwright.async_api import expect

from service.rules.registry import RULESET_IDS
from tests.support.browser import PHONE, act, button, overflowing, sheet
from tests.support.exports import export_of, file_of, imported
from tests.support.offline import bot_game

# Draws the board after every act, by the stream's own patches, and fills a form with every command that was played.
EVERY_ACT = """async ([place, lines]) => {
    const [{ patched }, { boardPanel }, { entry }, { commandForm }, { openGame }] = await Promise.all(
        ["client/patch", "game/board", "game/entry", "forms/command-form", "door/admission"]
            .map((name) => import(`./console/${name}.js`)));
    const game = await openGame(place);
    game.close();
    const board = boardPanel(game);
    const [texts, filled] = [[], []];
    let [{ state }, ...acts] = lines;
    for (const act of acts) {
        if (game.rules.commands.some(({ type }) => type === act.command.type)) {
            filled.push([act.command, commandForm(game, state, act.command).read()]);
        }
        game.shown = state = patched(state, act.patch);
        board.draw();
        texts.push(board.node.textContent, ...entry(game, act).map((part) => part.textContent));
    }
    for (const { type } of game.rules.commands) texts.push(commandForm(game, state, { type }).node.textContent);
    game.rules = { id: "unheard_of", commands: [] };
    board.draw();
    return { state, texts, filled, generic: board.node.textContent };
}"""


@pytest.mark.parametrize("ruleset", RULESET_IDS)
async def test_a_played_game_is_drawn_at_every_act_and_its_forms_lose_nothing(visit, service, ruleset):
    game = imported(service, file_of(export_of(bot_game(ruleset, seed=3, acts=90))))
    state = game.state()
    names = [one["name"] for one in state["sheets"].values()]
    gm = await visit.game(game, viewport=PHONE)

    await button(gm, "Sheets").click()
    await expect(sheet(gm, names[0]).get_by_title("Roll").first).to_be_visible()
    assert await overflowing(gm) == []
    await button(gm, "Reports").click()
    await expect(gm.get_by_role("region", name="Dice").get_by_role("img").first).to_be_visible()
    assert await overflowing(gm) == []

    drawn = await gm.evaluate(EVERY_ACT, [{"game": game.id, "member": "gm"}, game.lines("/replay")])

    assert drawn["state"] == state
    texts = [*drawn["texts"], drawn["generic"], await gm.locator(".reports").text_content()]
    assert [text for text in texts if any(slip in text for slip in ("undefined", "[object", "NaN"))] == []
    assert all(name in drawn["generic"] for name in names)
    assert len(drawn["filled"]) > 40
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
