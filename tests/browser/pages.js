// What the browser tests share: they have the real binary make a page, and open it in a browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { launchChromium, launchFirefox } from "./browsers.js";
/** @import { BrowserContextOptions, Page } from "playwright-core" */

const root = fileURLToPath(new URL("../..", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "wordgames-"));
cpSync(join(root, "data/examples"), folder, { recursive: true });

const build = ["build", "--quiet", "--message-format", "json"];
const messages = execFileSync("cargo", build, { cwd: root, encoding: "utf8" }).trim().split("\n");
const binary = messages.map((line) => JSON.parse(line).executable).findLast(Boolean);

// A test runs in Chromium, unless the environment names the other browser.
const browser = await (process.env.BROWSER_UNDER_TEST === "firefox"
  ? launchFirefox()
  : launchChromium());

/** Errors of a script, breaches of the policy and requests. Any of them fails its test. */
export const complaints = /** @type {string[]} */ ([]);

afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(complaints.splice(0), []);
});

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * Writes a text beside the examples, and returns its name.
 *
 * @param {string} name
 * @param {string} text
 */
export function write(name, text) {
  writeFileSync(join(folder, name), text);
  return name;
}

/** @param {string} name */
export function read(name) {
  return readFileSync(join(folder, name), "utf8");
}

/**
 * The output of `wordgames concordance`.
 *
 * @param {string[]} args
 */
function concordance(args) {
  const options = { cwd: folder, maxBuffer: Infinity, stdio: /** @type {const} */ ("pipe") };
  return execFileSync(binary, ["concordance", "-o", "-", ...args], options).toString();
}

/**
 * The rows that the command prints.
 *
 * @param {string[]} args
 * @returns {Record<string, string | number>[]}
 */
export function rowsOf(args) {
  const lines = concordance([...args, "--format", "json"]).split("\n");
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

/**
 * Makes a page and opens it.
 *
 * @param {string[]} args
 * @param {string} fragment
 * @param {BrowserContextOptions} options
 */
export async function open(args, fragment = "", options = {}) {
  write("page.html", concordance([...args, "--format", "html"]));
  const url = pathToFileURL(join(folder, "page.html")).href;
  const context = await browser.newContext({ viewport: { width: 1400, height: 800 }, ...options });
  const page = await context.newPage();
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => complaints.push(message.text()));
  page.on("request", (request) => request.url() !== url && complaints.push(request.url()));
  await page.goto(url + fragment);
  await page.locator("#status").waitFor({ state: "detached" });
  return page;
}

/**
 * The text of each element that `selector` finds.
 *
 * @param {Page} page
 * @param {string} selector
 */
export function texts(page, selector) {
  return page.locator(selector).allTextContents();
}

/**
 * Presses each of the `keys`, which have spaces between them.
 *
 * @param {Page} page
 * @param {string} keys
 */
export async function press(page, keys) {
  for (const key of keys.split(" ")) {
    await page.keyboard.press(key);
  }
}

/**
 * Waits for the page to answer what was done to it. Scrolling takes effect a frame later.
 *
 * @param {Page} page
 */
export function settle(page) {
  return page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
  });
}

/**
 * The end of the address, from its `#`.
 *
 * @param {Page} page
 */
export function fragmentOf(page) {
  return page.evaluate(() => decodeURIComponent(location.hash));
}
