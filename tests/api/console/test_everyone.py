"""The page with a keyboard alone, on a phone, and with text written to do harm."""

from playwright.async_api import expect

from tests.support.browser import PHONE, act, button, overflowing, sheet
from tests.support.service import ok

HOSTILE = '<img src=x onerror="document.title=1"><script>alert(1)</script>' + "W" * 100


async def tab_to(page, target, key="Tab"):
    for _ in range(20):
        if await target.evaluate("(element) => element === document.activeElement"):
            return
        await page.keyboard.press(key)
    raise AssertionError(f"{key} never reached {target}")


async def test_a_roll_is_amended_by_keyboard_and_the_news_is_announced(visit, game):
    game.hero()
    number = game.play("chronicle.roll", "ana", character="mira", stat="senses", dice=[6, 2, 3])["number"]
    last = game.play("note", text="Later")["number"]
    gm = await visit.game(game)

    await tab_to(gm, act(gm, last))
    await gm.keyboard.press("ArrowUp")
    game.play("note", text="Meanwhile")
    await expect(gm.get_by_role("log")).to_contain_text("Meanwhile")
    await gm.keyboard.press("Enter")
    await tab_to(gm, gm.get_by_role("radio", name="Standard"))
    await gm.keyboard.press("ArrowLeft")
    await expect(button(gm, "Confirm")).to_be_enabled()
    await tab_to(gm, button(gm, "Confirm"))
    await gm.keyboard.press("Enter")

    await expect(act(gm, number)).to_contain_text("Amended")
    await expect(act(gm, number)).to_be_focused()
    assert game.get(f"/acts/{number}", history="corrected")["command"]["difficulty"] == "easy"


async def test_hostile_text_stays_text_and_fits_a_phone(visit, service):
    game = service.new_game(name=HOSTILE)
    ok(game.request("PATCH", "/members/ana", json={"name": HOSTILE}))
    game.play("start_session", title=HOSTILE)
    game.hero(name=HOSTILE, concept=HOSTILE, traits=[HOSTILE, "__proto__", "constructor"], goal=HOSTILE)
    game.play("undo", acts=[game.play("note", "ana", text=HOSTILE)["number"]], reason=HOSTILE)
    game.play("chronicle.edit_sheet", character="mira", luck=1)
    roll = game.play("chronicle.roll", "ana", character="mira", stat="senses", traits=[HOSTILE], dice=[5, 1, 1, 1])
    gm = await visit.game(game, viewport=PHONE, has_touch=True, color_scheme="dark")

    async def shows_it(part):
        await expect(part.first).to_contain_text(HOSTILE)
        await expect(part.first).to_be_visible()
        assert await overflowing(gm) == []
        await expect(gm.locator("body script, img[onerror]")).to_have_count(0)

    await shows_it(gm.locator(".acts del"))
    await gm.locator(".prompts summary").tap()
    await shows_it(gm.locator(".prompt"))
    await act(gm, roll["number"]).tap()
    await shows_it(gm.get_by_role("group", name="Traits"))
    await expect(button(gm, "Confirm")).to_be_in_viewport(ratio=1)
    await button(gm, "Cancel").tap()
    await button(gm, "Replay options").tap()
    await shows_it(gm.get_by_label("See the game as"))
    for tab, part in {
        "Sheets": sheet(gm, HOSTILE),
        "Reports": gm.locator("figure"),
        "Members": gm.locator(".people"),
    }.items():
        await button(gm, tab).tap()
        await shows_it(part)
    assert await gm.title() == f"{HOSTILE} · Chronicler"
