// Uses the report of test_records.py's hostile round as a person would, at the width of a phone.
"use strict";

const assert = require("node:assert");
const { execFileSync } = require("node:child_process");
const { pathToFileURL } = require("node:url");

const { chromium } = require("playwright-core");

async function check(page) {
  const surprises = [];
  page.on("dialog", () => surprises.push("a dialog"));
  page.on("pageerror", (error) => surprises.push(error));
  page.on(
    "request",
    (request) => request.url().startsWith("file:") || surprises.push(request.url()),
  );
  await page.goto(pathToFileURL(process.argv[2]).href);

  const ids = () => page.locator("#mutants .id").allTextContents();
  assert.match(await page.textContent("#outcome"), /^SURVIVORS: 1 killed, 2 survived/);
  assert.deepEqual(await ids(), ["untested", "comment", "boundary", "control"]);
  assert.match(await page.textContent("#mutants details[open]"), /<img src=x/);
  assert.match(await page.textContent("#mutants .added"), /\$1 - 1/);
  assert.equal(await page.locator("img").count(), 0);
  assert.ok(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"));

  await page.fill("#search", "boundary");
  assert.deepEqual(await ids(), ["boundary"]);
  await page.fill("#search", "");
  await page.click("#tests button");
  assert.deepEqual(await ids(), ["boundary"]);

  const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await background(), light);
  assert.deepEqual(surprises, []);
}

async function main() {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], {
    encoding: "utf8",
  }).trim();
  const browser = await chromium.launch({ executablePath });
  try {
    await check(await browser.newPage({ viewport: { width: 375, height: 700 } }));
  } finally {
    await browser.close();
  }
}

main();
