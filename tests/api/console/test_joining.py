"""Getting in, bringing others in, and taking the game away."""

import json

from playwright.async_api import expect

from tests.support.browser import button
from tests.support.service import ok


async def test_a_key_starts_a_game_whose_gm_invites_a_player_and_downloads_it(visit, service):
    gm = await visit.address()
    await gm.get_by_label("Token, link or API key").fill("chk_wrong")
    await button(gm, "Open").click()
    await expect(gm.get_by_role("alert")).not_to_be_empty()
    await gm.get_by_label("Token, link or API key").fill(service.key)
    await button(gm, "Open").click()
    await button(gm, "New game").click()
    await gm.get_by_label("Name").fill("Salt & Ash")
    await button(gm, "Create the game").click()
    await expect(gm.get_by_role("heading", level=1)).to_have_text("Salt & Ash")

    await button(gm, "Members").click()
    await button(gm, "Make an invite link").click()
    link = await gm.get_by_label("Link", exact=True).input_value()
    await gm.keyboard.press("Escape")
    guest = await visit.address(link[link.index("#") :])
    await guest.get_by_label("Your name").fill("Noor")
    await button(guest, "Join the game").click()
    await expect(guest.locator(".whoami")).to_contain_text("Noor")
    assert "invite=" not in guest.url
    assert "token=" not in guest.url
    await guest.reload()
    await expect(guest.locator(".whoami")).to_contain_text("Noor")

    saved = {}
    for label in ("Transcript", "Export"):
        async with gm.expect_download() as download:
            await button(gm, label).click()
        file = await download.value
        saved[file.suggested_filename] = (await file.path()).read_text()
    assert saved["salt-ash.md"].startswith("# Salt")
    assert [json.loads(line)["number"] for line in saved["salt-ash.ndjson"].splitlines()[1:]] == [1, 2]

    gm.once("dialog", lambda question: question.accept())
    await button(gm, "Remove Noor").click()
    await expect(guest.get_by_role("alert").first).to_contain_text("Your seat at that game is gone")


async def test_a_key_opens_any_of_its_games_as_the_gm_and_is_not_kept(visit, service, game):
    page = await visit.address(f"#token={service.key}")
    await expect(page.locator(".game-link").first).to_be_visible()
    await page.goto(f"{service.url}/#game={game.id}")

    await page.get_by_label("Note", exact=True).fill("By key")
    await page.keyboard.press("Enter")

    await expect(page.locator(".acts .act").last).to_contain_text("By key")
    assert (game.acts()[-1]["member"], game.acts()[-1]["via"]) == ("gm", "key")
    assert service.key not in json.dumps(await page.context.storage_state())
    ok(service.request("DELETE", f"/v1/games/{game.id}", service.key))
    await expect(page.get_by_label("Token, link or API key")).to_be_visible()
