"""A GM corrects the past."""

from playwright.async_api import expect

from tests.support.browser import act, button, sheet


async def test_a_roll_from_15_acts_ago_is_fixed_in_three_clicks_and_a_second_browser_sees_it(visit, game):
    game.hero()
    mistaken = game.play("chronicle.roll", "ana", character="mira", stat="senses", difficulty="hard", dice=[1, 2, 3])
    for turn in range(15):
        game.play("note", text=f"The story goes on, {turn}.")
    number = mistaken["number"]
    gm, ana = await visit.game(game), await visit.game(game, "ana")
    await expect(sheet(ana, "Mira").locator(".pips.gold .full")).to_have_count(1)
    await expect(act(gm, number)).to_be_in_viewport(ratio=1)

    await act(gm, number).click()
    await button(gm, "Undo").click()
    await expect(gm.locator(".preview")).to_contain_text("Luck")
    await button(gm, "Confirm").click()

    await expect(act(ana, number).locator("del")).to_contain_text("Mira rolls Senses")
    await expect(act(ana, number)).to_contain_text(f"by GM in act {number + 16}")
    await expect(sheet(ana, "Mira").locator(".pips.gold .full")).to_have_count(0)

    await act(gm, number).click()
    await button(gm, "Confirm").click()
    await expect(act(ana, number).locator("del")).to_have_count(0)
    await expect(sheet(ana, "Mira").locator(".pips.gold .full")).to_have_count(1)


async def test_an_amendment_takes_three_clicks_too_and_keeps_the_dice(visit, game):
    game.hero()
    rolled = game.play("chronicle.roll", "ana", character="mira", stat="senses", dice=[6, 2, 3])
    number = rolled["number"]
    gm = await visit.game(game)

    await act(gm, number).click()
    await gm.get_by_role("radio", name="Easy").click()
    await button(gm, "Confirm").click()

    await expect(act(gm, number).locator(".badge").first).to_have_text("Success")
    await expect(act(gm, number).locator(".die")).to_have_text(["6", "2", "3"])
    await expect(act(gm, number).locator("del")).to_contain_text("Partial")
    assert game.get(f"/acts/{number}", history="corrected")["command"] == rolled["command"] | {"difficulty": "easy"}


async def test_only_the_plan_that_was_read_is_confirmed_and_what_would_break_is_named(visit, game):
    created = game.hero()["number"]
    gm = await visit.game(game)
    await act(gm, created).click()
    await button(gm, "Undo").click()
    await gm.get_by_label("Reason").fill("Wrong campaign")
    await expect(button(gm, "Confirm")).to_be_enabled()
    hurt = game.play("chronicle.take_damage", character="mira", amount=2)["number"]

    await button(gm, "Confirm").click()

    await expect(gm.locator(".preview")).to_contain_text("Play moved on")
    await expect(gm.locator(".preview")).to_contain_text(f"Act {hurt} cannot stand")
    assert game.state()["at"] == hurt
    await button(gm, "Confirm, and retract 1 later act").click()
    await expect(act(gm, hurt)).to_contain_text(f"Undone by GM in act {hurt + 1}: Wrong campaign")
    await expect(sheet(gm, "Mira")).to_have_count(0)
