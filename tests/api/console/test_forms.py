"""Forms open with what is there, and lose nothing that was typed."""

import pytest
from playwright.async_api import expect

from service.rules.testing import OfflineGame
from tests.support.browser import PHONE, answer_next_question, button, downloaded, pick_command, pick_for, sheet, submit
from tests.support.exports import export_of, file_of, imported


async def test_an_edit_opens_with_the_sheet_survives_escape_and_sends_only_what_changed(visit, game):
    game.hero()
    before = game.state()["sheets"]["mira"]
    gm = await visit.game(game)
    for label in await sheet(gm, "Mira").locator(".tile .eyebrow").all():
        assert (await label.bounding_box())["height"] < 24
    form = await pick_for(gm, "Mira", "Edit sheet")
    await expect(form.get_by_label("Traits 1", exact=True)).to_have_value(before["traits"][0])
    await button(form, "Add to Traits").click()
    await form.get_by_label("Traits 4", exact=True).fill("Afraid of bells")
    await form.get_by_label("Wits").fill("1.5")
    await expect(form.locator(".preview")).to_have_text("Stats, Wits must be a whole number.")
    await form.get_by_label("Wits").fill("2")

    for _ in range(2):
        asked = answer_next_question(gm, yes=False)
        await gm.keyboard.press("Escape")
        assert asked == ["Throw away what you typed?"]
    game.play("chronicle.take_damage", character="mira", amount=2)
    await submit(form, "Edit sheet")

    changed = {"traits": [*before["traits"], "Afraid of bells"], "stats": before["stats"] | {"wits": 2}}
    assert game.state()["sheets"]["mira"] == before | changed | {"hp": before["hp"] - 2}


async def test_house_rules_change_and_a_library_entry_is_edited_added_and_deleted(visit, game):
    items = game.get("/content")["items"]
    gm = await visit.game(game)
    form = gm.get_by_role("dialog")
    await button(gm, "Game").click()
    await button(gm, "Change the house rules").click()
    await expect(form.get_by_label("Allow physical dice")).to_be_checked()
    await form.get_by_label("Trust players").uncheck()
    await submit(form, "Change settings")
    assert game.acts()[-1]["command"]["settings"] == {"trust_players": False}
    refused = {"field": "settings.default_threshold", "detail": "`settings.default_threshold` must be at most 6."}
    plainly = "async (one) => (await import('./console/client/refusals.js')).plainly(one)"
    assert await gm.evaluate(plainly, refused) == "Default threshold must be at most 6."

    await button(gm, "Items").click()
    await form.get_by_role("button", name="Dagger").click()
    await form.get_by_label("Damage").fill("4")
    await submit(form, "Save")
    await button(gm, "Items").click()
    await button(form, "Add an entry").click()
    await form.get_by_label("Name").fill("銛")
    await button(form, "Save").click()
    await expect(form.get_by_role("alert")).to_have_text("Damage is required.")
    await form.get_by_label("Damage").fill("3")
    await expect(form.locator("[role=alert]")).to_be_empty()
    await submit(form, "Save")
    added = game.get("/content")["items"]
    await button(gm, "Items").click()
    await form.get_by_role("button", name="銛").click()
    answer_next_question(gm, yes=True)
    await submit(form, "Delete this entry")

    assert [added[one]["name"] for one in added.keys() - items.keys()] == ["銛"]
    assert game.get("/content")["items"] == items | {"dagger": items["dagger"] | {"damage": 4}}


async def test_two_players_make_characters_with_other_scripts_at_once(visit, service):
    game = service.new_game("chronicles_rpg")
    forms = []
    for member, name in (("ana", "Ярослава"), ("ben", "千代")):
        page = await visit.game(game, member)
        await button(page, "New character").click()
        await page.get_by_role("textbox", name="Name").fill(name)
        forms.append(page.get_by_role("dialog"))
    for form in forms:
        await submit(form, "Create character")

    assert {one["name"]: one["owner"] for one in game.state()["sheets"].values()} == {"Ярослава": "ana", "千代": "ben"}


async def test_lore_and_benefits_are_picked_by_their_words_and_a_seen_through_tale_is_not_believed(visit, service):
    game = service.new_game("chronicles_rpg")
    game.play("chronicles_rpg.create_character", id="oda", name="Oda", owner="ana")
    tale = {"text": "Wardens fear salt", "misconception": True}
    game.play("define_content", content={"lore": {"salt": tale}})
    gm = await visit.game(game)
    form = await pick_command(gm, "Learn benefit")
    await form.get_by_role("radio", name="Daggers").click()
    await expect(form.get_by_role("radio", name="Keen Point")).to_be_visible()
    await button(form, "Cancel").click()
    form = await pick_command(gm, "Recall lore")
    await expect(form).to_contain_text(tale["text"])

    # Whether a tale is seen through is up to the dice, so the sheet is given a state in which one was.
    beliefs = {"oda": [{"text": "Salt", "believed": False}, {"text": "Iron", "believed": True}]}
    drawn = await gm.evaluate(
        """async (state) => {
            const { characterCard } = await import("./console/rulesets/chronicles-rpg-sheets.js");
            const board = { state, playerOf() {}, menu() {}, move() {}, playable() {} };
            return characterCard(board, state.sheets.oda).textContent;
        }""",
        game.state() | {"beliefs": beliefs},
    )
    assert "BelievesIronKnows to be falseSalt" in drawn


async def test_a_group_of_enemies_is_prepared_in_secret_and_brought_on(visit, game):
    gm = await visit.game(game, viewport=PHONE, has_touch=True)
    await button(gm, "Sheets").tap()
    await button(gm, "Add an enemy").tap()
    form = gm.get_by_role("dialog")
    await form.get_by_label("Bestiary").select_option(label="Cutthroat")
    await form.get_by_label("Count").fill("2")
    await expect(form.locator(".preview")).to_contain_text("Cutthroat 2")
    await form.get_by_role("radio", name="Blind").tap()
    await submit(form, "Add enemy")
    assert game.state("ana")["sheets"] == {}

    await gm.get_by_role("button", name="Bring on Cutthroat").tap()
    await submit(form, "Reveal")
    await expect(gm.locator(".sheet h3")).to_have_text(["Cutthroat", "Cutthroat 2"])


async def test_a_hero_moves_to_another_game_through_a_file(visit, service, game):
    game.hero()
    game.play("chronicle.edit_sheet", character="mira", hp=5, scars=["A burnt hand"])
    other = service.new_game()
    here, there = await visit.game(game, "ana"), await visit.game(other)

    await button(here, "Commands for Mira").click()
    _, path = await downloaded(here, here.get_by_role("button", name="Save to a file"))
    await button(there, "Bring in a hero").click()
    await there.get_by_label("Hero's file").set_input_files(path)
    await button(there, "Read the file").click()
    await there.get_by_role("radio", name="Ben").check()
    await expect(there.locator(".preview")).to_contain_text("Mira")
    await expect(there.locator(".preview")).not_to_contain_text("already")
    await submit(there.get_by_role("dialog"), "Import sheet")

    await expect(sheet(there, "Mira")).to_contain_text("A burnt hand")
    assert [(one["owner"], one["hp"]) for one in other.state()["sheets"].values()] == [("ben", 5)]

    await button(there, "Bring in a hero").click()
    await there.get_by_label("Hero's file").set_input_files(path)
    await button(there, "Read the file").click()
    await expect(there.locator(".preview")).to_contain_text("This game already has a character called Mira.")


async def test_a_refusal_of_a_whole_library_entry_does_not_quote_its_made_up_id(visit, game):
    gm = await visit.game(game)
    form = gm.get_by_role("dialog")
    await button(gm, "Game").click()
    await button(gm, "Spells").click()
    await button(form, "Add an entry").click()
    await form.get_by_label("Name").fill("潮")
    await form.get_by_label("School").fill("tide")
    for label in ("Damage", "Heals"):
        await form.get_by_label(label).fill("2")
    await button(form, "Save").click()

    await expect(form.get_by_role("alert")).to_have_text("A spell does damage or heals, not both.")


async def test_physical_dice_are_asked_for_in_plain_words_that_suggest_no_count(visit, game):
    game.hero()
    gm = await visit.game(game)

    await sheet(gm, "Mira").get_by_role("button", name="Wits").click()

    dice = gm.get_by_role("dialog").get_by_label("Physical dice")
    await expect(dice).to_have_accessible_description("The faces of physical dice.")
    await expect(dice).to_have_attribute("placeholder", "Numbers, with spaces between")
    await dice.fill("3 7")
    await expect(gm.locator(".preview")).to_have_text("Physical dice: die 2 must be at most 6.")


@pytest.mark.parametrize(("rules_version", "listed"), [(1, 1), (None, 0)])
async def test_an_upgrade_is_listed_only_where_there_are_later_rules(visit, service, rules_version, listed):
    game = imported(service, file_of(export_of(OfflineGame("valoria", rules_version=rules_version))))
    gm = await visit.game(game)

    await button(gm, "Play a command").click()

    commands = gm.get_by_role("dialog").locator(".commands b")
    await expect(commands.get_by_text("Rotate seeds").first).to_be_attached()
    await expect(commands.get_by_text("Upgrade rules")).to_have_count(listed)


async def test_a_game_of_the_first_rules_is_upgraded_and_renamed(visit, service):
    game = imported(service, file_of(export_of(OfflineGame("valoria", rules_version=1))))
    gm = await visit.game(game)

    await button(gm, "Game").click()
    await button(gm, "Upgrade the rules").click()
    await submit(gm.get_by_role("dialog"), "Upgrade rules")

    await expect(gm.get_by_role("region", name="Rules", exact=True)).to_contain_text("That is the latest.")
    await button(gm, "Rename").click()
    await gm.get_by_role("textbox", name="Name").fill("Second wind")
    await submit(gm.get_by_role("dialog"), "Rename")
    await expect(gm).to_have_title("Second wind · Chronicler")
