// Uses the page as a reader would: by mouse, by keyboard and on a phone.

import assert from "node:assert/strict";
import { test } from "node:test";

import { fragmentOf, open, press, settle, texts, write } from "./pages.js";

const WORDS = "#rows .text";
const PLACES = "#lines .place";
const PHONE = { viewport: { width: 390, height: 780 }, isMobile: true, hasTouch: true };

test("a word leads to its lines, a line to its passage, and Back returns", async () => {
  const page = await open(["poems.txt"]);
  await page.getByLabel("Filter").fill("s");
  await page.getByLabel("Filter").pressSequentially("* ");
  assert.deepEqual(await texts(page, WORDS), ["sea", "stair", "sun"]);

  await page.locator(WORDS).getByText("sea").click();
  assert.equal(await fragmentOf(page), "#sea");
  assert.deepEqual(await texts(page, PLACES), ["5", "12", "12"]);

  await page.getByLabel("Sort by the second word before").click();
  assert.deepEqual(await texts(page, "#lines .sort-word"), ["here", "wait", "way"]);
  assert.deepEqual(await texts(page, PLACES), ["12", "5", "12"]);

  await page.locator("#lines .line").nth(1).click();
  assert.deepEqual(await texts(page, "#passage .hit"), ["sea", "sea", "sea"]);
  assert.deepEqual(await texts(page, "p:has(.cursor)"), ["The sea goes dark without the sun, "]);

  await page.locator("#passage").getByText("stair").first().click();
  assert.deepEqual(await texts(page, "#lines b"), ["stair", "stair"]);

  await page.goBack();
  await settle(page);
  assert.equal(await fragmentOf(page), "#sea?sort=L2&at=17");
  assert.deepEqual(await texts(page, "#lines [aria-selected=true] .place"), ["5"]);
  await page.goBack();
  await page.goBack();
  await settle(page);
  assert.deepEqual(await texts(page, PLACES), []);
});

test("the list sorts by any column, and jumps to a letter", async () => {
  const page = await open(["poems.txt"], "", { viewport: { width: 1400, height: 400 } });
  await page.getByTitle("Sort by count").click();
  assert.deepEqual((await texts(page, WORDS)).slice(0, 2), ["the", "is"]);
  await page.getByTitle("Sort by count").click();
  assert.equal((await texts(page, WORDS))[0], "boats");

  assert.equal(await page.locator("#letters button").count(), 26);
  assert.ok(await page.getByRole("button", { name: "Z", exact: true }).isDisabled());
  await page.getByRole("button", { name: "L", exact: true }).click();
  assert.deepEqual(await texts(page, "#lines-title"), ["lamp"]);
  await press(page, "ArrowDown");
  assert.deepEqual(await texts(page, "#lines-title"), ["late"]);
  await page.waitForURL(/#late\b/);
  await page.getByLabel("Filter").fill("la");
  assert.deepEqual(await texts(page, "#rows [aria-selected=true] .text"), ["late"]);
});

test("the keyboard alone goes through all three panes", async () => {
  const page = await open(["poems.txt"]);
  await press(page, "/ t h e r e Backspace Backspace Enter");
  assert.equal(await fragmentOf(page), "#the");
  await press(page, "ArrowDown ArrowDown Enter");
  assert.deepEqual(await texts(page, "p:has(.cursor)"), [" And trim the lamp, and wait; "]);
  await press(page, "ArrowRight Enter");
  assert.deepEqual(await texts(page, "#lines b"), ["lamp", "lamp"]);
  await press(page, "Enter n");
  assert.deepEqual(await texts(page, "p:has(.cursor)"), ["I have no lamp, I need no stair, "]);
  await press(page, "Escape Escape End Enter");
  assert.equal(await fragmentOf(page), "#there");
});

test("an address is read as a person types it", async () => {
  const page = await open([write("menu", "Un café, un cafe et un thé.")], "#Thé");
  for (const [fragment, lines] of Object.entries({
    "#Thé": ["thé"],
    "#the": ["thé"],
    "#cafe": ["cafe"],
    "#café?sort=no&at=99&pane=x": ["café"],
    "#100%": [],
  })) {
    await page.evaluate((hash) => (location.hash = hash), fragment);
    await settle(page);
    assert.deepEqual(await texts(page, "#lines b"), lines, fragment);
  }
  assert.ok(await page.getByText("A query needs a word").isVisible());
});

test("a phone shows one pane at a time, and Back returns to the last", async () => {
  const page = await open(["poems.txt"], "", PHONE);
  const visible = () => page.locator("main > section:visible").getAttribute("aria-label");
  assert.equal(await visible(), "List");
  await page.locator(WORDS).getByText("all").tap();
  assert.equal(await visible(), "Lines");
  await page.locator("#lines .line").last().tap();
  assert.equal(await visible(), "Passage");
  await page.goBack();
  await settle(page);
  assert.equal(await visible(), "Lines");
  await page.getByRole("button", { name: "List" }).tap();
  assert.equal(await visible(), "List");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});

test("right-to-left lines are aligned, with what comes before on the right", async () => {
  const page = await open([write("hebrew", "יהי אור גדול\nand ויהי שם אור")], "#אור");
  const drawn = page.locator("#lines .line");
  const edges = await drawn.evaluateAll((lines) =>
    lines.map((line) => ({
      word: line.querySelector("b")?.getBoundingClientRect().right,
      before: line.querySelector(".before span")?.getBoundingClientRect().left,
    })),
  );
  assert.equal(edges.length, 2);
  for (const { word, before } of edges) {
    assert.ok(Math.abs(Number(word) - Number(edges[0].word)) < 1);
    assert.ok(Math.abs(Number(before) - Number(word)) < 1);
  }
  await press(page, "/ ArrowDown Enter Enter ArrowLeft");
  assert.deepEqual(await texts(page, "#lines-title"), ["and"]);
  await page.locator("#passage").getByText("יהי", { exact: true }).click();
  await press(page, "Enter ArrowLeft");
  assert.deepEqual(await texts(page, "#passage .cursor"), ["אור"]);
});

test("only what is in view is drawn, however many lines there are", async () => {
  const count = 400_000;
  const page = await open([write("waves", "wave\n".repeat(count))], "#wave");
  assert.deepEqual(await texts(page, "#line-count"), ["400,000 lines"]);
  await page.locator("#lines").evaluate((box) => (box.scrollTop = box.scrollHeight));
  await settle(page);
  assert.equal((await texts(page, PLACES)).at(-1), String(count));
  const box = await page.locator("#lines").boundingBox();
  const last = await page.locator("#lines .line").last().boundingBox();
  assert.ok(box && last && Math.abs(box.y + box.height - last.y - last.height) < 2);
  assert.ok((await page.locator("*").count()) < 2000);
});

test("the passage scrolls on to both ends without a jump", async () => {
  const page = await open([write("verses", "wave\n".repeat(600) + "gull\n")]);
  const passage = page.locator("#passage");
  const topLine = () =>
    passage.evaluate((box) => {
      const { x, y, width } = box.getBoundingClientRect();
      const paragraph = document.elementFromPoint(x + width / 2, y + 5)?.closest("p");
      return Number(paragraph?.dataset.reference);
    });
  for (const direction of [1, -1]) {
    for (let step = 0; step < 32; step++) {
      const before = await topLine();
      await passage.evaluate((box, pixels) => box.scrollBy(0, pixels), direction * 544);
      await settle(page);
      const moved = direction * ((await topLine()) - before);
      assert.ok(moved >= 0 && moved <= 21, `moved ${moved} lines from ${before}`);
    }
    assert.equal(await passage.getByText("gull").count(), direction > 0 ? 1 : 0);
    assert.ok((await passage.locator("p").count()) < 300);
  }
  assert.equal(await topLine(), 1);
  await passage.press("End");
  assert.ok((await topLine()) > 550);
  for (let time = 0; time < 2; time++) {
    await press(page, "/ g u l l Enter Enter");
    assert.ok((await topLine()) > 550);
    await passage.press("Home");
    assert.equal(await topLine(), 1);
  }
});

test("a text without words opens", async () => {
  for (const text of ["", "12 + 3"]) {
    const page = await open([write("blank", text), "--collocates", "x"]);
    assert.deepEqual(await texts(page, "#row-count"), ["0 rows"]);
    await press(page, "/ Enter ArrowDown Enter Tab Tab End ArrowRight Enter n");
    assert.deepEqual(await texts(page, "#passage p"), [text || "There is no text."]);
  }
});

test("the passage keeps its place when the window changes its size", async () => {
  const prose = `${"The tide came in and the tide went out again. ".repeat(8)}\n\n`.repeat(40);
  const page = await open([write("tides", `${prose}A gull.\n\n${prose}`)], "#gull?at=3201", PHONE);
  const isInView = (/** @type {string} */ selector) =>
    page.locator(selector).evaluate((word) => {
      const { x, y } = word.getBoundingClientRect();
      return document.elementFromPoint(x + 2, y + 8) === word;
    });
  for (const [width, height] of [
    [780, 390],
    [1400, 800],
    [390, 780],
  ]) {
    await page.setViewportSize({ width, height });
    await settle(page);
    assert.ok(await isInView("#passage .cursor"), `the hit is lost at ${width} pixels`);
  }
  // The reader goes on, and the place is then wherever that has led.
  await page.locator("#passage").evaluate((box) => box.scrollBy(0, 1000));
  await settle(page);
  const topWord = await page.locator("#passage").evaluate((box) => {
    const isBelowTop = (/** @type {Element} */ it) =>
      it.getBoundingClientRect().y >= box.getBoundingClientRect().y;
    return [...box.querySelectorAll("span")].find(isBelowTop)?.dataset.word;
  });
  await page.setViewportSize({ width: 780, height: 390 });
  await settle(page);
  assert.ok(await isInView(`[data-word="${topWord}"]`));
});

test("the keys work after a link and after a button, and sorting keeps the chosen line", async () => {
  const page = await open(["poems.txt"], "#is");
  const chosen = () => page.textContent("#lines [aria-selected=true] .place");
  await press(page, "ArrowDown");
  const second = (await texts(page, PLACES))[1];
  assert.equal(await chosen(), second);
  await page.getByLabel("Sort by the word before").click();
  assert.equal(await chosen(), second);
  await press(page, "Home");
  assert.equal(await chosen(), (await texts(page, PLACES))[0]);
  assert.notEqual(await chosen(), second);
  await page.getByTitle("Sort by count").click();
  await press(page, "Home");
  assert.deepEqual(await texts(page, "#lines-title"), ["the"]);
});

test("at 360 pixels no buttons overlap, names keep what differs, and two taps are one", async () => {
  const files = ["1789", "1793"].map((year) =>
    write(`${year}-Washington-address.txt`, "a\n".repeat(30)),
  );
  const page = await open(files, "", { ...PHONE, viewport: { width: 360, height: 740 } });
  const row = await page.locator("#rows .row").boundingBox();
  for (let tap = 0; tap < 2; tap++) {
    await page.touchscreen.tap(200, Number(row?.y) + 30);
  }
  assert.equal(await fragmentOf(page), "#a");

  const edges = await page
    .locator("#orders button")
    .evaluateAll((buttons) =>
      buttons.flatMap((it) => [it.getBoundingClientRect().left, it.getBoundingClientRect().right]),
    );
  assert.deepEqual(
    edges.map(Math.round),
    edges.map(Math.round).sort((a, b) => a - b),
  );
  const uncut = await page
    .locator(".place")
    .first()
    .locator("span")
    .evaluateAll((pieces) =>
      pieces.filter((it) => it.scrollWidth <= it.clientWidth).map((it) => it.textContent),
    );
  assert.deepEqual(uncut, ["1789", "1"]);
});

test("a line takes its direction from its paragraph, and wrapped Chinese gains no space", async () => {
  const chinese = "政府".repeat(15);
  const text = `Google היא חברה\n\nWe said שלום to Google.\n\n${chinese}，\n  ${chinese}\n完`;
  const page = await open([write("scripts", text), "--language", "zh"], "#google");
  const directions = (/** @type {string} */ selector) =>
    page.locator(selector).evaluateAll((all) => all.map((it) => it.getAttribute("dir")));
  assert.deepEqual(await directions("#lines .line"), ["rtl", "ltr"]);
  assert.deepEqual(await directions("#passage p"), ["rtl", "ltr", "ltr"]);
  assert.equal((await texts(page, "#passage p"))[2], `${chinese}，${chinese}完`);
});
