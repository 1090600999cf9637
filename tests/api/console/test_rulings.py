"""A GM corrects the past."""

import re

from playwright.async_api import expect

from tests.support.browser import PHONE, act, button, sheet, submit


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
    await expect(gm.locator(".preview")).to_contain_text("Change what was wrong. You will see")
    await gm.get_by_role("radio", name="Easy").click()
    await button(gm, "Confirm").click()

    await expect(act(gm, number).locator("ins .badge")).to_have_text("Success")
    await expect(act(gm, number).locator(".die")).to_have_text(["6", "2", "3"])
    await expect(act(gm, number).locator("del")).to_contain_text("Partial")
    assert game.get(f"/acts/{number}", history="corrected")["command"] == rolled["command"] | {"difficulty": "easy"}


async def test_only_the_plan_that_was_read_is_confirmed_and_what_would_break_is_named(visit, game):
    created = game.hero()["number"]
    gm = await visit.game(game)
    await act(gm, created).click()
    await button(gm, "Undo").click()
    await gm.get_by_label("Why correct it").fill("Wrong campaign")
    await expect(button(gm, "Confirm")).to_be_enabled()
    hurt = game.play("chronicle.take_damage", character="mira", amount=2)["number"]

    await button(gm, "Confirm").click()

    await expect(gm.locator(".preview")).to_contain_text("Play moved on")
    await expect(gm.locator(".preview")).to_contain_text(f"Act {hurt} cannot stand")
    assert game.state()["at"] == hurt
    await button(gm, "Confirm, and retract 1 later act").click()
    await expect(act(gm, hurt)).to_contain_text(f"Undone by GM in act {hurt + 1}: Wrong campaign")
    await expect(sheet(gm, "Mira")).to_have_count(0)


async def test_a_plan_counts_what_a_rewind_retracts_and_shows_an_amended_outcome(visit, game):
    game.hero()
    roll = game.play("chronicle.roll", "ana", character="mira", stat="senses", dice=[6, 2, 3])["number"]
    for turn in range(3):
        game.play("note", text=f"Talk, {turn}")
    gm = await visit.game(game)

    await act(gm, roll).click()
    await gm.get_by_role("radio", name="Easy").click()
    await expect(gm.locator(".preview")).to_contain_text(re.compile("was .*Partial.*is now .*Success"))
    await button(gm, "Rewind to here").click()
    await expect(gm.locator(".preview")).to_contain_text("3 acts are retracted")
    await expect(gm.locator(".touched del")).to_contain_text(["Talk, 0", "Talk, 1", "Talk, 2"])
    await submit(gm.get_by_role("dialog"), "Confirm, and retract 3 later acts")

    await expect(gm.locator(".acts .undone")).to_have_count(3)


async def test_after_a_take_back_an_act_names_the_ruling_that_still_holds_it(visit, game):
    first, second = (game.play("note", text=text)["number"] for text in ("One", "Two"))
    undo = game.play("undo", acts=[first])["number"]
    game.play("redo", ruling=game.play("rewind", to=second)["number"])
    gm = await visit.game(game)

    await act(gm, first).click()
    await expect(button(gm, f"Take back ruling {undo}")).to_be_visible()
    await button(gm, "Cancel").click()
    await act(gm, undo).click()
    await submit(gm.get_by_role("dialog"), "Confirm")

    await expect(act(gm, first).locator("del")).to_have_count(0)
    assert game.acts()[-1]["command"]["ruling"] == undo


async def test_a_player_on_a_phone_asks_for_an_insertion_and_the_gm_reads_its_plan_and_approves(visit, game):
    game.hero()
    full = game.state()["sheets"]["mira"]["hp"]
    later = game.play("note", text="They reach the far bank")["number"]
    gm, ana = await visit.game(game), await visit.game(game, "ana", viewport=PHONE, has_touch=True)

    await act(ana, later).tap()
    await button(ana, "Insert before").tap()
    await ana.get_by_label("What was forgotten").select_option(label="Take damage")
    await ana.get_by_label("Amount").fill("3")
    await ana.get_by_placeholder("Why correct it? For the GM").fill("The rocks")
    await submit(ana.get_by_role("dialog"), "Ask the GM")

    await expect(gm.locator(".prompt")).to_contain_text("The rocks")
    await button(gm, f"Approve Ana's request (act {game.state()['at']})").click()
    await expect(gm.locator(".preview")).to_contain_text("Mira")
    assert game.state()["sheets"]["mira"]["hp"] == full
    await submit(gm.get_by_role("dialog"), "Approve")
    await expect(sheet(gm, "Mira").locator(".reading b")).to_have_text(str(full - 3))
    await expect(gm.locator(".prompt")).to_have_count(0)


async def test_a_player_erases_their_own_note_from_every_open_page(visit, game):
    number = game.play("note", "ana", text="My address is 4 Quay Street")["number"]
    gm, ana = await visit.game(game), await visit.game(game, "ana")

    await act(ana, number).click()
    await button(ana, "Erase text").click()
    await expect(ana.get_by_role("dialog")).to_contain_text("cannot be undone")
    await expect(ana.locator(".preview")).to_contain_text('repeats them: "My address is 4 Quay Street".')
    await submit(ana.get_by_role("dialog"), "Erase text")

    for page in (gm, ana):
        await expect(act(page, number)).to_contain_text("[erased]")
        await expect(page.locator("body")).not_to_contain_text("Quay Street")


async def test_an_amended_whisper_keeps_its_hearers_and_once_revealed_says_so(visit, game):
    game.hero()
    number = game.play("note", text="Meet me", to=["ana"])["number"]
    gm, ben = await visit.game(game), await visit.game(game, "ben")
    form = gm.get_by_role("dialog")

    await act(gm, number).click()
    await form.get_by_label("Text", exact=True).fill("Meet me outside")
    await expect(form.get_by_role("group", name="To", exact=True)).to_have_count(0)
    await expect(button(form, "Confirm")).to_be_enabled()
    await submit(form, "Confirm")
    assert game.get(f"/acts/{number}", history="corrected")["command"]["to"] == ["ana"]

    reveal = game.play("reveal", act=number)["number"]
    await expect(act(ben, number)).to_contain_text(f"Revealed in act {reveal}")
    await expect(act(ben, number).locator(".sign")).to_have_count(0)


async def test_a_plan_shows_how_each_changed_act_will_read(visit, game):
    game.hero()
    first, second = (game.play("chronicle.take_damage", character="mira", amount=n)["number"] for n in (2, 6))
    game.play("amend", act=first, command={"type": "chronicle.take_damage", "character": "mira", "amount": 10})
    gm = await visit.game(game)

    await act(gm, second + 1).click()

    for label, was, now in (
        (f"{first} · No longer amended", "Mira loses 10 HP.", "Mira loses 2 HP. Mira is at 12/14 HP."),
        (f"{second} · Worked out again", "Mira loses 4 HP.", "Mira loses 6 HP. Mira is at 6/14 HP."),
    ):
        row = gm.locator(".touched li", has_text=label)
        await expect(row.locator("del")).to_contain_text(was)
        await expect(row.locator("ins")).to_have_text(now)


async def test_no_ruling_offers_to_change_who_sees_an_act(visit, game):
    secret = game.play("note", "ana", text="I pocket the key", visibility="private")["number"]
    public = game.play("note", text="The door shuts")["number"]
    gm = await visit.game(game)
    form = gm.get_by_role("dialog")

    await act(gm, secret).click()
    await form.get_by_label("Text", exact=True).fill("I hide the key")
    await expect(form.locator(".preview")).to_contain_text("(Private) Ana: I hide the key")
    await expect(form).not_to_contain_text("Visibility")
    await submit(form, "Confirm")

    await act(gm, public).click()
    await button(gm, "Insert before").click()
    await gm.get_by_label("What was forgotten").select_option(label="Roll dice")
    await expect(form).to_contain_text("Expression")
    await expect(form).not_to_contain_text("Visibility")


async def test_the_log_lists_what_a_ruling_did_in_the_words_of_its_plan(visit, game):
    game.hero()
    secret = game.play("roll_dice", "ana", expression="d20", visibility="blind")["number"]
    reveal = game.play("reveal", act=secret)["number"]
    blow = game.play("chronicle.take_damage", character="mira", amount=2)["number"]
    ruling = game.play("undo", acts=[secret, blow], reason="Too soon")
    ana = await visit.game(game, "ana")

    await expect(act(ana, secret)).to_contain_text("Ana plays something that only the GM sees.")
    await expect(act(ana, ruling["number"])).to_contain_text(f"Retracted as no longer needed: act {reveal}.")
    await expect(act(ana, reveal)).to_contain_text(f"No longer needed after a ruling by GM in act {blow + 1}: Too soon")
    told = await act(ana, ruling["number"]).locator(".results").all()
    lefts = [(await line.bounding_box())["x"] for line in told]
    tops = [(await line.bounding_box())["y"] for line in told]
    assert (len(set(lefts)), len(set(tops))) == (1, len(ruling["lines"]) - 1)


async def test_the_log_strikes_words_that_a_ruling_outdates_and_keeps_an_insertion_whole(visit, service):
    game = service.new_game("chronicles_rpg")

    def play(command, **fields):
        return game.play(f"chronicles_rpg.{command}", **fields)

    game.play("change_settings", settings={"entered_dice": True})
    play("create_character", id="oda", name="Oda", owner="ana")
    play("edit_sheet", character="oda", groups={"force": {"dice": 2}}, fates=[], glimpses=0)
    play("add_enemy", id="ogre", name="Ogre", groups={"might": {"name": "Might", "dice": 4}}, plot_dice=1)
    play("edit_sheet", character="ogre", plot=[3])
    attack = play("attack", character="ogre", target="oda", dice=[1, 1, 5, 1])["number"]
    defence = play("defend", character="oda", talent="force", dice=[4, 3])["number"]
    notes = [game.play("note", text=f"Talk, {turn}")["number"] for turn in range(7)]
    harm = {"type": "chronicles_rpg.take_harm", "character": "ogre", "amount": 2, "group": "might", "accept": True}
    game.play("insert", before=attack, command=harm)
    gm = await visit.game(game)

    await expect(act(gm, defence).locator("del")).to_have_text("Ogre is about to hit.")
    await expect(act(gm, defence).locator("ins")).to_have_text("Ogre is about to miss.")
    await expect(act(gm, attack)).to_contain_text(re.compile(r"1 Harm\.[^.]*1 Harm\. Ogre attacks Oda\. Ogre rolls"))
    await expect(act(gm, attack).locator(".deed", has_text="Ogre attacks Oda.")).to_have_count(1)
    await expect(act(gm, notes[0]).locator(".status")).to_have_count(0)

    await act(gm, defence).click()
    await button(gm, "Rewind to here").click()
    await gm.locator(".preview summary").click()
    await expect(gm.locator(".touched del", has_text="Talk, 6")).to_be_visible()
