"""A fight in each game, by clicks alone: a GM at a desk, and a player on a phone."""

import pytest
from playwright.async_api import expect

from tests.support.browser import PHONE, act, button, offered, overflowing, pick_for, sheet, submit


@pytest.fixture
def seated(visit):
    async def seat(game):
        gm, ana = await visit.game(game), await visit.game(game, "ana", viewport=PHONE, has_touch=True)
        await button(ana, "Sheets").tap()
        return gm, ana

    return seat


async def play(page, control, label, *choices, face=None):
    """Open a form, pick these of its choices, and send it. With `face`, every die is entered as that."""
    await control.click()
    form = page.get_by_role("dialog")
    for choice in choices:
        await form.get_by_label(choice, exact=True).last.check()
    if face:
        pool = int((await form.locator(".pool b").first.text_content()).split()[0])
        await form.get_by_label("Physical dice").fill(f"{face} " * pool)
    assert await overflowing(page) == []
    await submit(form, label)


async def add_enemy(gm, name):
    await button(gm, "Add an enemy").click()
    form = gm.get_by_role("dialog")
    listed = form.get_by_role("combobox", name="Bestiary")
    await (listed.select_option(label=name) if await listed.count() else form.get_by_role("radio", name=name).check())
    await submit(form, "Add enemy")


def played(game, member):
    return [one["command"]["type"].split(".")[-1] for one in game.acts() if one["member"] == member]


async def test_chronicle(seated, game):
    made = game.hero()["number"]
    gm, ana = await seated(game)
    await add_enemy(gm, "Ogre")
    await play(gm, button(gm, "Start a fight"), "Start fight")
    await button(ana, "Table").tap()
    await play(ana, button(ana.get_by_role("group", name="It is Mira's turn."), "Attack"), "Attack", face=6)
    await expect(ana.locator(".acts .die").last).to_be_in_viewport()
    await expect(button(gm.get_by_role("group", name="It is Ogre's turn."), "Enemy move")).to_be_visible()
    await play(gm, button(gm, "Make its move"), "Enemy move", "Mira")
    await ana.locator(".prompt").get_by_role("button", name="Dodge").tap()
    await expect(offered(ana, "Stat")).to_have_text(["Strength", "Agility", "Will"])
    await button(ana, "Cancel").tap()
    await play(ana, ana.locator(".prompt").get_by_role("button", name="Dodge"), "Defend", face=6)
    await play(gm, button(gm, "End the round"), "End round")

    await expect(gm.get_by_role("region", name="Fight")).to_contain_text("Round 2")
    assert played(game, "ana") == ["attack", "defend"]
    defend = [one["number"] for one in game.acts() if one["member"] == "ana"][-1]
    for number, erasable in ((defend, 0), (made, 1)):
        await act(gm, number).click()
        await expect(button(gm, "Fork here")).to_be_visible()
        await expect(button(gm, "Erase text")).to_have_count(erasable)
        await button(gm, "Cancel").click()


async def test_valoria(seated, service):
    game = service.new_game("valoria")
    caster = {"attributes": {"body": 2, "mind": 3}, "skills": {"Magic": 2}, "traditions": ["clubs"]}
    game.play("valoria.create_character", id="oda", name="Oda", owner="ana", **caster)
    game.play("valoria.add_enemy", id="post", name="Post", attributes={"body": 9, "mind": 1})
    gm, ana = await seated(game)
    await play(gm, button(gm, "Start a day"), "Start day")
    await ana.locator(".playing-card", has_text="Deals").first.tap()
    await expect(ana.get_by_role("dialog").locator(".about").filter(has_text="Wound")).to_be_visible()
    await button(ana, "Cancel").tap()

    await button(ana, "Attack").tap()
    await expect(offered(ana, "Target")).to_have_text(["Post"])
    await expect(ana.get_by_label("Opposing physical dice")).to_have_count(0)
    await expect(ana.locator(".pool").last).to_contain_text("Against 9 dice, rolled afreshBody +9")
    await submit(ana.get_by_role("dialog"), "Attack")
    await play(gm, button(gm, "Start a fight"), "Start fight")
    first = game.state()["combat"]["turn"]["character"]
    await button(ana, "Sheets").tap()
    page = ana if first == "oda" else gm
    await play(page, button(sheet(page, first.title()), "End turn"), "End turn")

    assert game.state()["combat"]["turn"]["character"] != first
    assert played(game, "ana")[0] == "attack"


async def test_a_counterspell_offers_the_cards_that_could_and_shows_what_the_caster_rolls_again(visit, service):
    game = service.new_game("valoria")
    caster = {"attributes": {"body": 2, "mind": 3}, "skills": {"Magic": 2}, "traditions": ["spades"]}
    for name, cards in (("Oda", ("2C", "3S", "red_joker")), ("Witch", ("2S",))):
        game.play("valoria.create_character", id=name.lower(), name=name, **caster)
        for card in cards:
            game.play("valoria.move_card", character=name, card=card, to="hand")
    game.play("valoria.cast", character="witch", card="2S", target="oda", dice=[6, 6, 6, 1, 1])
    gm = await visit.game(game)

    await gm.locator(".prompt").get_by_role("button", name="3 of Spades").click()

    await expect(gm.locator(".pool").last).to_have_text("Against 5 dice, rolled afreshMind +3Magic +2")
    await expect(offered(gm, "Card")).to_contain_text(["3 of Spades", "Red joker"])
    await expect(offered(gm, "Card")).to_have_count(2)
    await expect(gm.get_by_role("dialog")).not_to_contain_text("7_of_hearts")


async def test_freeform(seated, service):
    game = service.new_game("freeform")
    game.play("freeform.create_character", id="oda", name="Oda", owner="ana", values={"dex": 3, "str": 1})
    game.play("freeform.add_enemy", id="troll", name="Troll", tracks={"hp": {"value": 40, "max": 40}})
    gm, ana = await seated(game)
    await play(gm, button(gm, "Start a fight"), "Start fight")
    await play(ana, sheet(ana, "Oda").get_by_role("button", name="Dex"), "Roll")
    await expect(gm.locator(".acts .act").last).to_contain_text("Oda rolls")
    roll = game.acts()[-1]
    await button(sheet(gm, "Troll"), "Roll").click()
    await expect(gm.get_by_role("dialog")).to_contain_text("If no player plays the character, they see only its label")
    await button(gm, "Cancel").click()
    await button(gm, "New character").click()
    await expect(gm.get_by_role("dialog")).to_contain_text("With no player, only the GM sees its numbers and dice.")
    await button(gm, "Cancel").click()

    await act(gm, roll["number"]).click()
    await play(gm, button(gm, "Apply as damage"), "Adjust", "Troll")
    await expect(sheet(gm, "Troll").locator(".reading b")).to_have_text(str(40 - roll["events"][0]["total"]))
    await act(gm, roll["number"]).click()
    await gm.get_by_label("Expression").fill("d20+@str")
    await submit(gm.get_by_role("dialog"), "Confirm")
    await expect(sheet(gm, "Troll").locator(".reading b")).to_have_text(str(42 - roll["events"][0]["total"]))

    form = await pick_for(gm, "Oda", "Edit character")
    await button(form, "Remove Values 1").click()
    await submit(form, "Edit character")
    assert game.state()["sheets"]["oda"]["values"] == {"str": 1}


async def test_chronicles_rpg(seated, service):
    game = service.new_game("chronicles_rpg")
    gm, ana = await seated(game)
    await button(ana, "New character").tap()
    await ana.get_by_role("textbox", name="Name").fill("Oda")
    await submit(ana.get_by_role("dialog"), "Create character")
    await add_enemy(gm, "Ash Warden")
    await button(gm, "Call for a Roll").click()
    await expect(offered(gm, "Character")).to_have_text(["Oda"])
    await button(gm, "Cancel").click()
    await play(gm, button(sheet(gm, "Ash Warden"), "Attack"), "Attack", "Oda", "Mail")

    await expect(ana.locator(".board")).to_contain_text("Yet to roll")
    await ana.locator(".prompt button").first.click()
    await expect(ana.get_by_role("dialog").get_by_role("radio", name="Finesse")).to_have_count(1)
    await submit(ana.get_by_role("dialog"), "Defend")
    await expect(ana.locator(".acts .die").last).to_be_in_viewport()
    form = await pick_for(gm, "Oda", "Edit sheet")
    await form.get_by_role("group", name="Force").get_by_label("Dice", exact=True).fill("3")
    await submit(form, "Edit sheet")

    assert played(game, "ana") == ["create_character", "defend"]
    assert list(game.acts()[-1]["command"]["groups"]) == ["force"]

    await button(gm, "Add an enemy").click()
    await expect(offered(gm, "Kind")).to_have_text(["Not set", "Adversary", "Goon", "Object"])
    await button(gm, "Cancel").click()
    game.play("chronicles_rpg.start_fight", characters=["Ash Warden"])
    turn = gm.get_by_role("group", name="It is Ash Warden's turn.")
    await expect(turn.get_by_role("button")).to_have_text(["Attack", "End turn", "Something else"])


async def test_a_phone_is_told_of_its_turn_in_chronicles_rpg(visit, service):
    game = service.new_game("chronicles_rpg")
    game.play("chronicles_rpg.create_character", id="oda", name="Oda", owner="ana")
    game.play("chronicles_rpg.start_fight")
    ana = await visit.game(game, "ana", viewport=PHONE, has_touch=True)

    await play(ana, button(ana.get_by_role("group", name="It is Oda's turn."), "End turn"), "End turn")

    assert played(game, "ana") == ["end_turn"]
