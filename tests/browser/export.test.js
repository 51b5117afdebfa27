// Checks that text stays text: in the page, in a spreadsheet and on paper.

import assert from "node:assert/strict";
import { test } from "node:test";

import { complaints, open, press, settle, texts, write } from "./pages.js";

const MARKUP = '</script><!--<img src=x onerror="document.title=1">';

test("markup in a text, a label, a query or a file's name is only shown", async () => {
  const name = write("<img src=y>", `<b>1 before ${MARKUP}`);
  const page = await open([name, "poems.txt", "--labels", "--dispersion", "<before>"]);
  assert.deepEqual(await texts(page, "#lines .line"), [`${name}:<b>1 before ${MARKUP}`]);
  assert.deepEqual(await texts(page, "header > :is(h1, p)"), [
    `${name}, and 1 more`,
    "Dispersion of “<before>”",
  ]);
  assert.equal(await page.locator("img").count(), 0);
});

test("the policy allows no other script, style, picture or markup", async () => {
  const page = await open(["poems.txt"]);
  const blocked = await page.evaluate(async () => {
    /** @type {(tag: string) => HTMLElement} */
    const withText = (tag) => {
      const element = document.createElement(tag);
      element.append("x");
      return element;
    };
    const directives = [];
    for (const attempt of [
      async () => (new Image().src = "data:image/gif,"),
      async () => document.head.append(withText("style")),
      async () => document.head.append(withText("script")),
      async () => (document.body.innerHTML = "<p>"),
    ]) {
      const breach = new Promise((resolve) => {
        addEventListener("securitypolicyviolation", (it) => resolve(it.effectiveDirective));
      });
      // Some attempts throw, and some fail in silence.
      await Promise.allSettled([attempt()]);
      directives.push(await breach);
    }
    return directives;
  });
  const fromString = "require-trusted-types-for";
  assert.deepEqual(blocked, ["img-src", "style-src-elem", fromString, fromString]);
  // The browser has rightly complained of each.
  complaints.length = 0;
});

test("lines are copied as cells that no spreadsheet runs or joins", async () => {
  const name = write("sums", '=1+1 sum\t-2\n"A sum," he said');
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await open([name, "--within", "line"], "#sum", { permissions });
  const want = `place\tleft\tmatch\tright\n1\t'=1+1\tsum\t'-2\n2\t"""A"\tsum\t","" he said"\n`;
  await page.getByRole("button", { name: "Copy" }).click();
  await page.getByText("2 lines copied").waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), want);

  await page.evaluate(() => navigator.clipboard.writeText(""));
  await page.locator("#lines").focus();
  await press(page, "ControlOrMeta+c");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), want);
});

test("a label such as 1:1 is copied as text", async () => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await open([write("verse", "1:1 <a> & b"), "--labels"], "#a", { permissions });
  await press(page, "ControlOrMeta+c");
  const [plain, html] = await page.evaluate(async () => {
    const [item] = await navigator.clipboard.read();
    const read = async (/** @type {string} */ type) => (await item.getType(type)).text();
    return [await read("text/plain"), await read("text/html")];
  });
  assert.equal(plain, "place\tleft\tmatch\tright\n'1:1\t<\ta\t> & b\n");
  assert.match(html, /<td sdnum="1033;0;@"[^>]*>1:1<\/td><td [^>]*>&lt;</);
});

test("all the lines are printed, and not only those in view", async () => {
  const page = await open([write("waves", "wave\n".repeat(300)), "--collocates", "wave"]);
  await page.evaluate(() => {
    // A browser without a window has no dialog, and so sends no event.
    window.print = () => dispatchEvent(new Event("beforeprint"));
  });
  await page.getByRole("button", { name: "Print", exact: true }).click();
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.locator(".line:visible").count(), 300);
  assert.deepEqual(await texts(page, "h2:visible"), ["All hits: 300 lines"]);

  // A place is in smaller type, and is level with its line only if their heights agree.
  const lineHeights = await page
    .locator("#printout :is(.line, .place)")
    .evaluateAll((parts) => parts.map((it) => getComputedStyle(it).lineHeight));
  assert.equal(new Set(lineHeights).size, 1);

  await page.emulateMedia({ media: "screen" });
  await page.getByRole("button", { name: "Print list" }).click();
  assert.deepEqual(await texts(page, "#printout :is(h2, .text)"), ["1 row", "word", "wave"]);
});

test("the book needs no script", async () => {
  const page = await open(["poems.txt", "--full"], "#wind", { javaScriptEnabled: false });
  assert.deepEqual(await texts(page, ":target p"), ["11 The wind is all my way;"]);
});

test("a link finds its word in any batch, with or without capitals", async () => {
  const name = write("long", `${"alas\n".repeat(3000)}poor Yorick\n${"zounds\n".repeat(99)}`);
  for (const fragment of ["#poor", "#Yorick", "#YORICK"]) {
    const page = await open([name, "--full"], fragment);
    await settle(page);
    const box = await page.locator(":target").boundingBox();
    assert.ok(box && 0 < box.y && box.y < 100, `${fragment} is at ${box?.y}`);
  }
});

test("Chromium is given the book's columns and repeated headwords for print", async () => {
  const page = await open(["poems.txt", "--full"]);
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.locator("main").evaluate((it) => getComputedStyle(it).columnCount), "2");
  const headword = page.locator("#lamp h3");
  assert.equal(await headword.evaluate((it) => getComputedStyle(it).display), "table-header-group");
});
