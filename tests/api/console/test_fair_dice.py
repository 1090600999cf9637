"""What the page does for a player who doubts the dice."""

import asyncio
import json
from base64 import urlsafe_b64encode

import pytest
from playwright.async_api import expect

from tests.service.audit.command import run
from tests.support.browser import act, button, downloaded, say, submit

CHANGED = "This game's past has changed since the server signed for act {}."
A_DAY_PASSES = """(name) => {
    const kept = JSON.parse(localStorage[name]);
    kept.receipts.at(-1).day = "Yesterday";
    localStorage[name] = JSON.stringify(kept);
}"""


async def noted(page, game, text):
    """The number of a note that the page has played, once it is on the page."""
    await say(page, text)
    await expect(page.locator(".acts .act").last).to_contain_text(text)
    await expect(page.get_by_label("Note", exact=True)).to_have_value("")
    return game.acts()[-1]["number"]


async def keeps_receipt_for(page, number):
    await button(page, "Members").click()
    await expect(page.get_by_text(f"signed receipt for act {number}.")).to_be_visible()


async def saved(page, label):
    return (await downloaded(page, button(page, label)))[1]


def with_another_hash(receipt):
    header, _, signature = receipt.split(".")
    return f"{header}.{urlsafe_b64encode(json.dumps({'hash': '0' * 64}).encode()).decode().rstrip('=')}.{signature}"


async def test_the_three_downloads_verify_with_every_die_and_each_days_last_receipt(visit, game):
    ana = await visit.game(game, "ana")
    await noted(ana, game, "Hello")
    yesterday = await noted(ana, game, "Good night")
    await keeps_receipt_for(ana, yesterday)
    await ana.evaluate(A_DAY_PASSES, f"chronicler.receipts.{game.id}")
    await ana.route("**/jwks.json", lambda route: route.fulfill(json={"keys": []}))
    game.play("roll_dice", "ana", expression="3d6")

    await button(ana, "Rotate seeds").click()
    await submit(ana.get_by_role("dialog"), "Rotate seeds")
    await keeps_receipt_for(ana, yesterday + 2)
    export, receipts, keys = [await saved(ana, label) for label in ("Export", "Receipt", "Keys")]

    result = await asyncio.to_thread(run, export.read_bytes(), "--strict", "--receipt", receipts, "--keys", keys)
    assert result.output.startswith(f"OK. Checked the chain of {yesterday + 2} acts and 3 of 3 dice.")
    assert receipts.read_text().split() == [game.get("/receipt", at=n)["receipt"] for n in (yesterday, yesterday + 2)]


@pytest.mark.parametrize(
    ("past", "noticed"), [("rewritten", "on playing"), ("rewritten", "on opening"), ("cut", "on opening")]
)
async def test_a_receipt_that_the_server_contradicts_is_kept_and_called_out(visit, game, past, noticed):
    ana = await visit.game(game, "ana")
    number = await noted(ana, game, "Good night")
    await keeps_receipt_for(ana, number)
    await button(ana, "Table").click()
    evidence, asked = game.get("/receipt", at=number)["receipt"], f"**/receipt?at={number}"
    warning = ana.locator(".log").get_by_text(CHANGED.format(number))
    answers = {
        "rewritten": {"json": {"receipt": with_another_hash(evidence)}},
        "cut": {"status": 404, "json": {"code": "no_such_act"}},
    }
    await ana.route(asked, lambda route: route.fulfill(**answers[past]))

    await (ana.reload() if noticed == "on opening" else noted(ana, game, "Good morning"))

    await expect(warning).to_be_visible()
    await ana.reload()
    await expect(warning).to_be_visible()
    async with ana.expect_response("**/receipt?*"):
        later = await noted(ana, game, "Hello all")
    await button(ana, "Members").click()
    assert (await saved(ana, "Receipt")).read_text() == evidence

    ana.once("dialog", lambda dialog: dialog.accept())
    await button(ana, "Accept the new history").click()
    await keeps_receipt_for(ana, later)
    await button(ana, "Table").click()
    await expect(warning).to_have_count(0)


async def test_a_receipt_that_could_not_be_checked_is_neither_replaced_nor_called_out(visit, game):
    ana = await visit.game(game, "ana")
    number = await noted(ana, game, "Good night")
    await keeps_receipt_for(ana, number)
    await button(ana, "Table").click()
    await ana.route(asked := f"**/receipt?at={number}", lambda route: route.fulfill(status=500, json={}))

    async with ana.expect_response(asked):
        await noted(ana, game, "Good morning")

    await keeps_receipt_for(ana, number)


async def test_a_roll_that_comes_back_with_other_entropy_is_called_out_and_stays_marked(visit, game):
    async def swap_the_entropy(route):
        await route.continue_(post_data=route.request.post_data_json | {"entropy": "chosen-by-someone-else"})

    ana = await visit.game(game, "ana")
    await noted(ana, game, "Hello")
    await ana.route("**/acts", swap_the_entropy)
    await say(ana, "/r d20")

    await expect(ana.locator(".notice")).to_contain_text("Do not trust its dice")
    marked = ana.locator(".acts .act", has_text="Not rolled with your randomness")
    await expect(marked).to_have_attribute("data-act", str(game.acts()[-1]["number"]))
    await ana.reload()
    await expect(marked).to_have_count(1)


async def test_dice_that_a_ruling_drew_are_marked_in_both_histories(visit, game):
    def roll(expression):
        return {"type": "roll_dice", "expression": expression}

    swapped, grown, kept = (game.play(**roll("d20"), by="ana")["number"] for _ in range(3))
    for number, expression in ((swapped, "d19"), (grown, "2d20"), (kept, "d20+1")):
        game.play("amend", act=number, command=roll(expression))
    ana = await visit.game(game, "ana")

    for history in ("As played", "Corrected"):
        await button(ana, history).click()
        await expect(act(ana, swapped).locator("del")).to_have_count(int(history == "As played"))
        for number, marks in ((swapped, ["Drawn by a ruling"]), (grown, ["Partly drawn by a ruling"]), (kept, [])):
            await expect(act(ana, number).locator(".badge:visible")).to_have_text(marks)

    await button(ana, "Reports").click()
    report = ana.get_by_role("region", name="Dice")
    await expect(report).to_contain_text("with any that the other side rolled in them")
    await report.get_by_label("Size of dice").select_option("20")
    await expect(report).to_contain_text("1 die (drawn by a ruling)")
