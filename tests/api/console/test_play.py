"""Playing from the page."""

from playwright.async_api import expect

from tests.support.browser import act, button, pick_command, sheet


async def test_a_player_rolls_in_two_clicks_seeing_the_odds_and_answers_a_prompt(visit, game):
    game.hero()
    game.hero(id="bram", name="Bram", owner="ben")
    chance = game.preview("chronicle.roll", character="mira", stat="agility")["odds"]["success"]
    ana = await visit.game(game, "ana")

    await sheet(ana, "Mira").get_by_role("button", name="Agility").click()
    await expect(ana.locator(".preview")).to_contain_text(f"{chance:.0%} Success")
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
    assert game.state()["sheets"]["oda"]["bonds"] == [{"text": "The old sexton", "character": None}]


async def test_a_lost_answer_plays_nothing_twice_and_a_broken_stream_loses_nothing(visit, game):
    gm = await visit.game(game)
    head = game.state()["at"]

    async def lose_the_answer(route):
        await route.fetch()
        await route.abort()

    await gm.route("**/acts", lose_the_answer, times=1)
    await gm.get_by_label("Note", exact=True).fill("Said once")
    await gm.keyboard.press("Enter")
    await expect(gm.get_by_label("Note", exact=True)).to_have_value("")
    assert game.state()["at"] == head + 1

    await gm.route("**/stream", lambda route: route.abort())
    await gm.evaluate("window.stop()")
    await expect(gm.locator(".link")).to_have_text("Reconnecting")
    game.play("note", text="Said while away")
    await gm.unroute("**/stream")
    await expect(act(gm, head + 2)).to_contain_text("Said while away")
    await expect(gm.locator(".acts .act")).to_have_count(head + 2)
