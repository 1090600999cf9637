"""Looking back."""

from playwright.async_api import expect

from events.common import Note
from events.rulings import Rewind
from service.rules.testing import OfflineGame
from tests.support.browser import act, button, downloaded, sheet
from tests.support.exports import export_of, file_of, imported


async def test_the_bar_replays_either_history_as_any_member(visit, game):
    game.hero()
    full = game.state()["sheets"]["mira"]["hp"]
    game.play("start_session", title="The Docks")
    blow = game.play("chronicle.take_damage", character="mira", amount=5)["number"]
    secret = game.play("note", text="The harbourmaster lies", visibility="blind")["number"]
    game.play("undo", acts=[blow], reason="It missed")
    gm = await visit.game(game)
    hp = sheet(gm, "Mira").locator(".reading b")

    await gm.get_by_role("slider", name="Act").fill(str(secret))
    await expect(hp).to_have_text(str(full - 5))
    await expect(act(gm, blow)).to_contain_text(f"Later undone by GM in act {secret + 1}: It missed")
    await expect(act(gm, blow).locator("del")).to_have_count(0)
    await expect(act(gm, secret + 1)).to_have_count(0)
    await expect(button(gm, "Play a command")).to_be_hidden()

    await button(gm, "Corrected").click()
    await expect(hp).to_have_text(str(full))
    await expect(act(gm, blow)).to_have_count(0)

    await expect(act(gm, secret)).to_contain_text("harbourmaster")
    await gm.get_by_label("See the game as").select_option("ana")
    await expect(act(gm, secret)).to_contain_text("in secret")

    await gm.get_by_label("See the game as").select_option("")
    await gm.get_by_role("combobox", name="Session").select_option("1")
    await expect(gm.locator(".acts .act").last).to_contain_text("Session 1 begins")
    await gm.get_by_label("Speed").select_option("8")
    await button(gm, "Play the replay").click()
    await expect(gm.locator(".link")).to_have_text("Live")
    await expect(act(gm, secret + 1)).to_be_visible()


async def test_a_long_log_opens_at_its_tail_pages_back_and_jumps(visit, service):
    offline = OfflineGame("chronicle")
    for line in range(260):
        offline.apply(Note(f"Line {line}"))
    game = imported(service, file_of(export_of(offline)))
    head = game.state()["at"]
    gm = await visit.game(game)
    rows = gm.locator(".acts .act")
    await expect(rows).to_have_count(100)
    await expect(act(gm, head)).to_be_in_viewport()

    await gm.get_by_role("button", name="Load earlier acts").click()
    await expect(rows).to_have_count(200)
    game.play("note", text="One more")
    await expect(rows).to_have_count(201)
    await expect(act(gm, head - 99)).to_be_in_viewport()

    await gm.get_by_role("searchbox", name="Find an act").fill("LINE 17")
    await expect(rows.first).to_contain_text("Line 17 ")
    await expect(rows).to_have_count(sum("17" in str(line) for line in range(260)))
    await gm.get_by_role("searchbox", name="Find an act").fill("10")
    await button(gm, "Go to act 10").click()
    await expect(rows).to_have_count(10)
    await button(gm, "Now").click()
    await expect(act(gm, head + 1)).to_be_in_viewport()
    await expect(rows).to_have_count(100)


async def test_the_corrected_history_steps_over_a_long_rewind(visit, service):
    offline = OfflineGame("chronicle")
    offline.apply(Note("Kept"))
    kept = offline.head
    for line in range(250):
        offline.apply(Note(f"Line {line}"))
    offline.apply(Rewind(kept))
    gm = await visit.game(imported(service, file_of(export_of(offline))))

    await button(gm, "Corrected").click()
    await expect(act(gm, kept)).to_be_visible()
    for control, number in (("Previous", offline.head), ("Previous", kept), ("Next", offline.head)):
        await button(gm, f"{control} act").click()
        await expect(act(gm, number)).to_have_attribute("aria-current", "step")


async def test_downloads_follow_the_chosen_session_and_a_removed_character_stays_in_the_reports(visit, game):
    game.hero()
    game.play("note", text="Before the session")
    game.play("start_session", title="Docks")
    game.play("chronicle.roll", "ana", character="mira", stat="senses")
    game.play("undo", acts=[game.play("note", text="A slip")["number"]])
    game.play("chronicle.remove_character", character="mira")
    gm = await visit.game(game)

    await gm.locator(".replay").get_by_label("Session").select_option("1")
    await button(gm, "As played").click()
    await button(gm, "Members").click()
    name, path = await downloaded(gm, button(gm, "Transcript"))
    assert name == "a-test-session-1-as-played.md"
    assert ("A slip" in path.read_text(), "Before the session" in path.read_text()) == (True, False)

    await button(gm, "Reports").click()
    await gm.get_by_role("combobox", name="Character").select_option(label="Mira (removed)")
    await expect(gm.locator(".reports")).to_have_attribute("aria-busy", "false")
    name, path = await downloaded(gm, button(gm, "Download Dice as CSV"))
    assert (name, path.read_text().splitlines()[1][:12]) == ("a-test-dice-mira-removed.csv", "ana,server,3")
