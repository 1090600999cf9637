"""/docs, in a real browser."""

from tests.deploy.proxy import Proxy
from tests.support.openapi import operations, schemas
from tests.support.service import ok, problem

INVITE_LINK = """async (code) => (await import("./console/door/seats.js")).linkWith("invite", code)"""

VISIT_ALL = """async () => {
    const links = [...document.querySelectorAll("nav a")].map((link) => link.hash);
    const faults = [];
    const { entriesOf } = await import("/docs/entries.js");
    const api = await (await fetch("/openapi.json")).json();
    const entries = entriesOf(api);
    for (const entry of entries) {
        const shown = document.createElement("div");
        shown.append(...entry.page(api, entry, entries).flat(Infinity).filter(Boolean));
        if (/undefined|\\[object /.test(shown.textContent)) faults.push(entry.id);
        faults.push(...[...shown.querySelectorAll("a")].map((link) => link.hash).filter((to) => !links.includes(to)));
    }
    return { links, faults };
}"""


async def test_a_reader_finds_a_command_and_every_page_shows_with_nothing_from_outside(service, page):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    await page.goto(f"{service.url}/docs")

    await page.wait_for_selector("h1")
    visited = await page.evaluate(VISIT_ALL)
    await page.keyboard.press("/")
    await page.keyboard.type("spend luck")
    await page.keyboard.press("Enter")
    await page.wait_for_selector("h1:text('chronicle.spend_luck')")

    assert '"type": "chronicle.spend_luck"' in await page.inner_text("pre")
    assert set(visited["links"]) == {f"#route/{id_}" for id_ in operations()} | {
        f"#schema/{name}" for name in schemas()
    }
    assert visited["faults"] == []
    assert [url for url in requested if not url.startswith(service.url)] == []


def test_only_the_pages_own_files_are_served(service):
    assert problem(service.http.get("/docs/index.py"), 404) == "not_found"


async def test_under_a_path_the_reference_its_examples_and_an_invite_keep_to_that_path(service, page, tmp_path):
    answers = []
    page.on("response", lambda answer: answers.append((answer.status, answer.url)))
    with Proxy([service], tmp_path, "/games") as proxy:
        await page.goto(f"{proxy.url}/docs/#route/check_live")
        assert f'curl "{proxy.url}/health/live"' in await page.inner_text("pre")

        code = ok(proxy.new_game().request("POST", "/invites", json={"name": "Cy"}))["code"]
        await page.goto(f"{proxy.url}/")
        link = await page.evaluate(INVITE_LINK, code)
        assert link == f"{proxy.url}/#invite={code}"
        await page.click("text=API reference")
        await page.wait_for_selector("h1")
        await page.goto(link)
        async with page.expect_response(lambda answer: answer.url.startswith(f"{proxy.url}/v1/games/")):
            await page.click("text=Join the game")

    assert [url for status, url in answers if status >= 400 or not url.startswith(proxy.url)] == []
