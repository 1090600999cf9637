"""Playing from the page."""

from playwright.async_api import expect

from tests.support.browser import PHONE, act, button, lose_the_answer, offered, pick_command, say, sheet, submit


async def test_a_player_rolls_in_two_clicks_seeing_the_odds_and_answers_a_prompt(visit, game):
    game.hero()
    game.hero(id="bram", name="Bram", owner="ben")
    game.play("chronicle.edit_sheet", character="mira", luck=0)
    chance = game.preview("chronicle.roll", character="mira", stat="agility")["odds"]["success"]
    ana = await visit.game(game, "ana")

    await sheet(ana, "Mira").get_by_role("button", name="Agility").click()
    await expect(ana.locator(".preview")).to_contain_text(f"{chance:.0%} Success")
    await expect(ana.locator(".preview")).not_to_contain_text("Luck")
    await button(ana.get_by_role("dialog"), "Roll").click()

    await expect(ana.locator(".acts .act").last.locator(".die")).to_have_count(6)
    faces = game.acts()[-1]["draws"][0]["faces"]
    await expect(ana.locator(".acts .act").last.locator(".die")).to_have_text(list(map(str, faces)))
    await expect(sheet(ana, "Bram").get_by_role("button")).to_have_count(0)

    game.play("chronicle.edit_sheet", character="mira", luck=2)
    game.play("chronicle.roll", "ana", character="mira", stat="senses", dice=[5, 1, 1])
    await ana.locator(".prompt").get_by_role("button", name="Spend").click()
    await expect(ana.locator(".prompt")).to_have_count(0)
    assert game.state()["sheets"]["mira"]["luck"] == 1


async def test_a_hero_is_made_in_a_form_that_keeps_its_text_through_a_refusal(visit, game):
    gm = await visit.game(game)
    form = await pick_command(gm, "Create hero")
    stats = {"Strength": 3, "Agility": 1, "Will": 1, "Wits": 1, "Senses": 0, "Presence": 0}
    for label, value in {"Name": "Öda", "Concept": "A bell-ringer", **stats}.items():
        await form.get_by_label(label, exact=True).first.fill(str(value))
    await form.get_by_role("radiogroup", name="Role").get_by_role("radio").first.click()
    for place, trait in enumerate(["Deaf to insults", "Strong wrists", "Early riser"], 1):
        await button(form, "Add to Traits").click()
        await form.get_by_label(f"Traits {place}", exact=True).fill(trait)
    await form.get_by_role("group", name="Bonds 1").get_by_label("Text").fill("The old sexton")
    await form.get_by_role("textbox", name="Goal").fill("Recast the cracked bell")

    await button(form, "Create hero").click()
    await expect(form.get_by_role("alert")).to_contain_text("2, 1, 1, 1, 0")
    await form.get_by_label("Strength", exact=True).fill("2")
    await button(form, "Create hero").click()

    await expect(sheet(gm, "Öda")).to_contain_text("Strong wrists")
    (hero,) = game.state()["sheets"].values()
    assert hero["bonds"] == [{"text": "The old sexton", "character": None}]


async def test_a_lost_answer_plays_nothing_twice_and_a_broken_stream_loses_nothing(visit, game):
    gm = await visit.game(game)
    head = game.state()["at"]

    await gm.route("**/acts", lose_the_answer, times=1)
    await say(gm, "/r d6 # once")
    await expect(gm.get_by_label("Note", exact=True)).to_have_value("")
    assert game.state()["at"] == head + 1

    await gm.route("**/stream", lambda route: route.abort())
    await gm.evaluate("window.stop()")
    await expect(gm.locator(".link")).to_have_text("Reconnecting")
    game.play("note", text="Said while away")
    await gm.unroute("**/stream")
    await expect(act(gm, head + 2)).to_contain_text("Said while away")
    await expect(gm.locator(".acts .act")).to_have_count(head + 2)


async def test_on_a_phone_a_called_roll_takes_a_trait_and_physical_dice_and_luck_says_what_it_buys(visit, game):
    game.hero(id="bram", name="Bram", owner="ben")
    game.hero()
    game.play("chronicle.edit_sheet", character="mira", luck=1)
    for hero in ("bram", "mira"):
        game.play("chronicle.call_roll", character=hero, stat="senses")
    ana = await visit.game(game, "ana", viewport=PHONE, has_touch=True)
    await button(ana, "Sheets").tap()
    await expect(ana.locator(".prompt:visible")).to_have_count(1)

    await button(ana.locator(".prompts"), "Roll Senses").tap()
    await ana.get_by_role("checkbox", name="Owes everyone").tap()
    await expect(ana.locator(".preview")).to_contain_text("4 dice")
    await expect(ana.locator(".preview")).to_contain_text("Spending Luck")
    await ana.get_by_label("Physical dice").fill("5 1 2 2")
    await submit(ana.get_by_role("dialog"), "Roll")

    await expect(ana.locator(".acts .die").last).to_be_in_viewport()
    await expect(ana.locator(".prompt:visible .die")).to_have_text(["5", "1", "2", "2"])
    await expect(ana.locator(".prompt:visible .hint")).to_contain_text("Success")


async def test_each_outcome_stays_with_its_own_roll_and_no_name_is_split(visit, game):
    game.hero(name="Dr. Tor")
    game.play("chronicle.edit_sheet", character="mira", luck=1)
    game.play("chronicle.roll", "ana", character="mira", stat="senses", difficulty="easy", dice=[6, 2, 1])
    ones = game.play("chronicle.roll", "ana", character="mira", stat="senses", dice=[1, 1, 1])["number"]
    cast = game.play("chronicle.cast", "ana", character="mira", link="sight", dice=[6, 3, 3, 3])
    ana = await visit.game(game, "ana")

    rolled = act(ana, ones).locator(".deed", has=ana.locator(".die"))
    await expect(rolled).to_contain_text("Dr. Tor rolls Senses")
    await expect(rolled.locator(".good, .marked")).to_have_count(0)
    await expect(act(ana, cast["number"]).locator(".die.marked")).to_have_text(["6"])


async def test_the_note_box_rolls_with_fresh_entropy_and_whispers(visit, game):
    ana = await visit.game(game, "ana")
    note, last = ana.get_by_label("Note", exact=True), ana.locator(".acts .act").last
    await say(ana, "/wisper ben I took the key")
    await expect(ana.locator(".composer [role=alert]")).to_contain_text("/w Name")
    await ana.reload()
    await expect(note).to_have_value("/wisper ben I took the key")
    await say(ana, "/w BEN, I took the key")
    await expect(last).to_contain_text("Ana, to Ben: I took the key")
    assert game.acts()[-1]["visibility"] == "private"

    await expect(note).to_have_value("")
    await say(ana, "/r 2d6+1 loot")
    await expect(last.locator(".die")).to_have_count(2)
    await expect(note).to_have_value("")
    await say(ana, "/r 4d20kh3")
    await expect(last.locator(".die.dropped")).to_have_count(1)
    first, second = game.acts()[-2:]
    assert first["command"]["entropy"] != second["command"]["entropy"]


async def test_menus_offer_what_can_be_done_and_nothing_else(visit, game):
    game.hero()
    game.hero(id="bram", name="Bram", owner="ana")
    game.play("chronicle.add_enemy", id="ogre", bestiary="ogre")
    game.play("chronicle.start_fight")
    game.play("chronicle.take_damage", character="bram", amount=99)
    gm, ana = await visit.game(game), await visit.game(game, "ana")

    await expect(button(sheet(ana, "Mira"), "End turn")).to_be_visible()
    await expect(button(sheet(ana, "Mira"), "Attack")).to_be_visible()
    await expect(button(sheet(ana, "Bram"), "Attack")).to_have_count(0)
    for page, name, listed, withheld in ((ana, "Bram", "Edit sheet", "Attack"), (gm, "Ogre", "Reveal", "Rest")):
        await button(page, f"Commands for {name}").click()
        await expect(page.locator(".commands b", has_text=listed).first).to_be_visible()
        await expect(page.locator(".commands b", has_text=withheld)).to_have_count(0)
        await page.keyboard.press("Escape")

    form = await pick_command(gm, "Award luck")
    await expect(offered(gm, "Character")).to_have_text(["Mira", "Bram"])
    await button(form, "Cancel").click()
    game.play("chronicle.edit_sheet", character="mira", school="The Answer")
    await say(gm, "/r 2d")
    await expect(gm.get_by_text("should follow the d, as in d20, d% or dF").first).to_be_visible()
    await expect(sheet(gm, "Mira")).to_contain_text("The Answer")
    form = await pick_command(gm, "Cast")
    await form.get_by_role("radiogroup", name="Character").get_by_label("Mira").check()
    for spell in game.get("/content")["spells"].values():
        known = spell["school"] in (None, game.state()["sheets"]["mira"]["school"])
        await expect(form.get_by_text(spell["name"], exact=True)).to_have_count(int(known))


async def test_a_fault_in_drawing_one_sheet_leaves_the_rest_of_the_page_live(visit, game):
    async def break_heroes(route):
        source = await (await route.fetch()).text()
        await route.fulfill(
            body=source.replace("hero.traits.join", "hero.nothing.join"), content_type="text/javascript"
        )

    game.hero()
    game.play("chronicle.add_enemy", id="ogre", bestiary="ogre")
    gm = await visit.game(game)
    await gm.route("**/chronicle-sheets.js", break_heroes)
    await gm.reload()
    game.play("note", text="Play goes on")

    await expect(gm.locator(".acts")).to_contain_text("Play goes on")
    await expect(gm.locator(".board")).to_contain_text("could not be drawn")
    await expect(sheet(gm, "Ogre")).to_be_visible()
    await gm.close()
    assert all("heroCard" in fault for fault in visit.faults)
    visit.faults.clear()
