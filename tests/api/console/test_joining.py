"""Getting in, bringing others in, and taking the game away."""

import gzip
import json

from playwright.async_api import expect

from tests.support.applications import new_key
from tests.support.browser import PHONE, answer_next_question, button, downloaded, lose_the_answer, say, submit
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
    await expect(gm.locator(".log")).to_contain_text("Invite your players under Members")

    await button(gm, "Members").click()
    await gm.get_by_label("Role").select_option("spectator")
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
        name, path = await downloaded(gm, button(gm, label))
        saved[name] = path.read_text()
    assert saved["salt-ash.md"].startswith("# Salt")
    assert [json.loads(line)["number"] for line in saved["salt-ash.ndjson"].splitlines()[1:]] == [1, 2]

    answer_next_question(gm, yes=True)
    await button(gm, "Remove Noor").click()
    await expect(guest.get_by_role("alert").first).to_contain_text("Your seat at that game is gone")


async def test_a_key_opens_any_of_its_games_as_the_gm_and_is_not_kept(visit, service):
    key = new_key(service)
    game = service.new_game(key=key)
    page = await visit.address(f"#token={key}")
    await expect(page.locator(".game-link").first).to_be_visible()
    await page.locator(f'.game-link[href="#game={game.id}"]').click()

    await page.get_by_label("Note", exact=True).fill("By key")
    await page.keyboard.press("Enter")

    await expect(page.locator(".acts .act").last).to_contain_text("By key")
    assert (game.acts()[-1]["member"], game.acts()[-1]["via"]) == ("gm", "key")
    assert key not in json.dumps(await page.context.storage_state())
    ok(service.request("DELETE", f"/v1/games/{game.id}", key))
    await expect(page.get_by_label("Token, link or API key")).to_be_visible()


async def test_a_lost_answer_to_joining_loses_no_seat_and_the_list_and_the_invite_both_lead_back(visit, game):
    invite = f"#invite={ok(game.request('POST', '/invites', json={}))['code']}"
    guest = await visit.address(invite, viewport=PHONE, has_touch=True)
    await guest.route("**/redeem", lose_the_answer)
    await guest.get_by_label("Your name").fill("Nor")
    await button(guest, "Join the game").tap()
    await expect(guest.get_by_role("alert")).to_contain_text("cannot be reached")
    await guest.unroute("**/redeem")
    link = guest.url

    await guest.reload()
    await guest.get_by_label("Your name").fill("Noor")
    await button(guest, "Join the game").tap()
    await expect(guest.locator(".acts")).to_contain_text("Noor joins")
    assert [one["name"] for one in game.get("/members")["members"]][3:] == ["Noor"]

    await guest.get_by_role("link", name="Chronicler: your games").tap()
    await guest.get_by_role("link", name="A test").tap()
    await expect(guest.locator(".link")).to_have_text("Live")
    await guest.get_by_role("link", name="Chronicler: your games").tap()
    await guest.goto(link)
    await expect(guest.locator(".link")).to_have_text("Live")


async def test_no_slip_hands_over_secrets_and_a_member_is_renamed(visit, game):
    ok(game.request("DELETE", "/members/ben"))
    gm = await visit.game(game)
    await button(gm, "Members").click()

    await gm.get_by_label("Handle").fill("ben")
    asked = answer_next_question(gm, yes=False)
    await button(gm, "Make an invite link").click()
    await button(gm, "Edit Ana").click()
    assert "private notes" in asked[0]
    assert game.get("/invites")["invites"] == []

    form = gm.get_by_role("dialog")
    await form.get_by_label("Role").press("End")
    asked = answer_next_question(gm, yes=False)
    await button(form, "Save").click()
    await form.get_by_label("Role").select_option("player")
    await form.get_by_label("Name").fill("Anouk")
    await submit(form, "Save")
    assert "every secret" in asked[0]
    await button(gm, "Table").click()
    await expect(gm.locator(".acts")).to_contain_text("Anouk joins")
    assert game.state()["members"]["ana"] == "player"

    await button(gm, "Members").click()
    await button(gm, "New link for Anouk").click()
    await expect(form.get_by_role("heading")).to_have_text("New link for Anouk")
    await gm.goto(await form.get_by_label("Link", exact=True).input_value())
    await expect(gm.get_by_role("heading", level=1)).to_have_text("Your seat is waiting")
    await expect(gm.get_by_label("Your name")).to_have_count(0)
    await button(gm, "Return to the game").click()
    await expect(gm.locator(".whoami")).to_contain_text("Anouk")


async def test_another_members_new_name_shows_with_the_next_act(visit, game):
    gm = await visit.game(game)
    await expect(gm.locator(".acts")).to_contain_text("Ana joins")

    ok(game.request("PATCH", "/members/ana", "ana", json={"name": "Anouk"}))
    game.play("note", "ben", text="Who?")

    await expect(gm.locator(".acts")).to_contain_text("Anouk joins")


async def test_a_share_link_shows_no_secret_and_ends_when_revoked(visit, game):
    game.play("note", text="The harbourmaster lies", visibility="blind")
    gm = await visit.game(game)
    await button(gm, "Members").click()
    await button(gm, "Make a share link").click()
    link = await gm.get_by_label("Link", exact=True).input_value()
    await gm.keyboard.press("Escape")

    watcher = await visit.address(link[link.index("#") :])
    await expect(watcher.locator(".acts .act").last).to_contain_text("in secret")
    await expect(button(watcher, "Play a command")).to_be_hidden()
    for tab in ("Members", "Game", "Reports"):
        await button(watcher, tab).click()
    await expect(watcher.get_by_role("region", name="Dice")).to_be_visible()
    await expect(watcher.locator(".notice")).to_have_count(0)
    await gm.get_by_role("button", name="Revoke the link").click()
    await expect(watcher.get_by_role("alert").first).to_contain_text("no longer works")


async def test_a_key_imports_a_game_whose_gm_forks_it_and_then_reads_reports_across_both(visit, service, game):
    game.play("roll_dice", "ana", expression="3d20")
    page = await visit.address(f"#token={new_key(service)}")
    await button(page, "Import a game").click()
    file = {
        "name": "a.gz",
        "mimeType": "application/gzip",
        "buffer": gzip.compress(game.request("GET", "/export").content),
    }
    await page.get_by_label("Export file").set_input_files(file)
    await button(page, "Import").click()

    await button(page, "Game").click()
    await button(page, "Fork").click()
    await button(page.get_by_role("dialog"), "Fork").click()
    await expect(page.get_by_role("heading", level=1)).to_have_text("A test (fork)")
    await say(page, "/r 2d20")
    await expect(page.locator(".acts .die")).to_have_count(5)

    await page.get_by_role("link", name="Chronicler: your games").click()
    await expect(page.locator(".game-link")).to_have_count(2)
    await page.get_by_role("link", name="Reports").click()
    await page.get_by_label("Size of dice").select_option("20")
    await expect(page.locator("figcaption")).to_contain_text(["3 dice", "2 dice"])

    await page.get_by_role("link", name="Back to the games").click()
    await button(page, "Import a game").click()
    await page.get_by_label("Export file").set_input_files(file)
    await button(page, "Import").click()
    await expect(page.get_by_role("heading", level=1)).to_have_text("A test (import)")
