// Times a page in Chromium: `node tests/browser/measure.js page.html QUERY`.

import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

import { launchChromium } from "./browsers.js";

const RUNS = 5;

const [path, query] = process.argv.slice(2);
const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1400, height: 800 } });

/** @type {Record<string, () => Promise<unknown>>} */
const steps = {
  open: async () => {
    await page.goto(pathToFileURL(resolve(path)).href);
    await page.waitForFunction(() => !document.getElementById("status"));
  },
  "show the lines": () => page.evaluate((name) => (location.hash = name), query),
  "sort them": () => page.getByLabel("Sort by the word after").dispatchEvent("click"),
};

/** @type {Record<string, number>} */
const best = {};
for (let run = 0; run < RUNS; run++) {
  await page.goto("about:blank");
  for (const [name, step] of Object.entries(steps)) {
    const start = performance.now();
    await step();
    // A task that is queued during a frame runs once that frame has been drawn.
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
    best[name] = Math.min(best[name] ?? Infinity, Math.round(performance.now() - start));
  }
}
console.log(await page.locator("#line-count").textContent(), "in ms:", best);
await browser.close();
