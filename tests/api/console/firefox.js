// @ts-check
// Opens a game from the list, rolls and undoes the roll in a stock Firefox, through WebDriver BiDi.
// `node firefox.js FIREFOX LINK` prints what the page then shows, as JSON.

import process from "node:process";

import puppeteer from "puppeteer-core";

const PATIENCE_MS = 60_000;
const [executablePath, link] = process.argv.slice(2);
const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: PATIENCE_MS });
try {
  const page = await browser.newPage();
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(String(error)));
  page.setDefaultTimeout(PATIENCE_MS);
  const found = (/** @type {string} */ selector) => page.waitForSelector(selector);
  const click = async (/** @type {string} */ selector) => (await found(selector))?.click();
  const text = async (/** @type {string} */ selector) => (await found(selector))?.evaluate((one) => one.textContent);
  await page.setViewport({ width: 1280, height: 900 });
  await page.goto(link);

  await click(".masthead .brand");
  await click(".game-link");
  await click("button.tile:nth-child(2)");
  const pool = await text(".pool b");
  await click("dialog .primary");
  await page.waitForSelector("dialog", { hidden: true });
  await click(".acts .act:has(.die)");
  await click("dialog .switcher button:nth-child(2)");
  await click("dialog .primary[aria-disabled=false]");
  const status = await text(".acts .status");
  console.log(JSON.stringify({ pool, status, dice: (await page.$$(".acts del .die")).length, faults }));
} finally {
  await browser.close();
}
