"""The console as its users meet it: a real browser, on the pages of a real service."""

import os
import shutil
import warnings
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright, expect

CHROMIUM = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
# This list replaces Playwright's own. The first line keeps the browser off the network; the second spares it the
# hidden pages of its own that it loads for each new window, which cost as much as the console does.
UNWANTED = (
    "MediaRouter,DialMediaRouteProvider,OptimizationHints,Translate,HttpsUpgrades,AutofillServerCommunication,"
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,InitialWebUI,SpareRendererForSitePerProcess"
)
FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    f"--disable-features={UNWANTED}",
)
DESKTOP = {"width": 1280, "height": 900}
PHONE = {"width": 360, "height": 740}
PATIENCE_MS = 30_000
LEAVE = """() => {
    localStorage.clear();
    sessionStorage.clear();
    history.replaceState(null, "", "#");
    dispatchEvent(new Event("reopen"));
    document.documentElement.style.colorScheme = "";
    for (const said of document.querySelectorAll("#notices, #spoken")) said.replaceChildren();
}"""

expect.set_options(timeout=PATIENCE_MS)


def program(*names):
    """The first of these programs on PATH, or the one that an environment variable of the first's name gives."""
    kind, variable = names[0], names[0].upper()
    path = os.environ.get(variable) or next(filter(None, map(shutil.which, names)), None)
    if path is None:
        missing = f"BROWSER TESTS OF THE CONSOLE DID NOT RUN: install {kind.title()}, or set {variable} to its path."
        if os.environ.get("CI"):
            pytest.fail(missing)
        # A skip is one quiet letter; a warning is spelt out at the end of the run.
        warnings.warn(missing, stacklevel=1)
        pytest.skip(missing)
    return path


@asynccontextmanager
async def chromium():
    path = program(*CHROMIUM)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        await browser.close()


class Visits:
    """Each visit has a browser profile to itself. `faults` gathers what no page may ever do.

    Opening a profile and loading the modules costs more than most tests do. So, given `spare`, finished pages are
    emptied and kept there, and a later visit follows its link in one of them. One with no fragment loads afresh.
    """

    def __init__(self, browser, service, spare=None):
        self.faults = []
        self._browser = browser
        self._service = service
        self._spare = spare
        self._pages = []

    async def address(self, fragment="", viewport=DESKTOP, **options):
        kind = frozenset(options.items())
        if self._spare and self._spare.get(kind):
            page = self._spare[kind].pop()
            await page.set_viewport_size(viewport)
        else:
            context = await self._browser.new_context(viewport=viewport, **options)
            context.set_default_timeout(PATIENCE_MS)
            page = await context.new_page()
        self._pages.append((kind, page))
        page.on("pageerror", self._raised)
        page.on("console", self._logged)
        await page.goto(f"{self._service.url}/{fragment}")
        return page

    async def game(self, game, member="gm", **options):
        page = await self.address(f"#token={game.tokens[member]}", **options)
        await expect(page.locator(".link")).to_have_text("Live")
        return page

    async def close(self):
        for kind, page in self._pages:
            if self._spare is None or self.faults or page.is_closed():
                await page.context.close()
                continue
            await page.unroute_all(behavior="ignoreErrors")
            await page.evaluate(LEAVE)
            page.remove_listener("pageerror", self._raised)
            page.remove_listener("console", self._logged)
            self._spare.setdefault(kind, []).append(page)

    def _raised(self, error):
        self.faults.append(error.stack)

    def _logged(self, message):
        # The browser also logs each refusal of the API's. Breaches of the content security policy arrive here.
        if message.type == "error" and "/v1/" not in message.location["url"]:
            self.faults.append(message.text)


def act(page, number):
    return page.locator(f'.acts [data-act="{number}"]')


def sheet(page, name):
    return page.get_by_role("article", name=name, exact=True)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def offered(page, label):
    """What a field of the open form offers to pick from."""
    return page.get_by_role("dialog").get_by_role("radiogroup", name=label, exact=True).locator(".chip")


async def pick_command(page, title):
    await button(page, "Play a command").click()
    await page.get_by_role("searchbox", name="Find a command").fill(title)
    await page.keyboard.press("Enter")
    return page.get_by_role("dialog", name=title, exact=True)


async def pick_for(page, name, title):
    """From the menu on a character's sheet."""
    await button(page, f"Commands for {name}").click()
    await page.locator(".commands button").filter(has=page.get_by_text(title, exact=True)).click()
    return page.get_by_role("dialog")


async def submit(form, label):
    await button(form, label).click()
    await expect(form).to_have_count(0)


async def say(page, text):
    await page.get_by_label("Note", exact=True).fill(text)
    await page.keyboard.press("Enter")


def answer_next_question(page, yes):
    """What the browser's next `confirm` asks is added to the list that this returns."""
    asked = []

    async def answer(question):
        asked.append(question.message)
        await (question.accept() if yes else question.dismiss())

    page.once("dialog", answer)
    return asked


async def downloaded(page, control):
    """The name and the path of the file that a click saves."""
    async with page.expect_download() as download:
        await control.click()
    file = await download.value
    return file.suggested_filename, await file.path()


async def lose_the_answer(route):
    await route.fetch()
    await route.abort()


async def overflowing(page):
    """Whatever makes the page, or a panel of it, scroll sideways."""
    return await page.evaluate("""() =>
        [...document.querySelectorAll("html, .board, .page, .scroller, .prompts, .replay, dialog, .body, .preview")]
            .filter((panel) => panel.scrollWidth > panel.clientWidth + 1)
            .map((panel) => panel.className || panel.tagName)""")
