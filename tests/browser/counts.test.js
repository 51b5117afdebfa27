// Holds what the page shows equal to what the command prints.

import assert from "node:assert/strict";
import { test } from "node:test";

import { open, press, rowsOf, texts, write } from "./pages.js";

const contraction = [
  "1\tVoy\tir\tVERB",
  "2-3\tdel\t_\t_",
  "2\tde\tde\tADP",
  "3\tel\tel\tDET",
  "4\tmar\tmar\tNOUN",
];
write("del.conllu", contraction.map((line) => line + "\t_".repeat(6)).join("\n"));
write("groups.csv", "kind,body\n,sea\n(none),sea sea\n");
write("astral", "𐌰𐌱 😀 \u202e 𐌰𐌱 to-day \u0007 ﬁsh fish 1984");

/** Flags with spaces between them. A `+` is a space inside a query. */
const LISTS = [
  "poems.txt --counts --keep-case --sort count --top 8",
  "astral --counts --keep-hyphens --keep-digits",
  "letter.txt --counts --ngrams 2 --within sentence --stop-words stop-words.txt --top 8",
  "poems.txt --counts --kwic the+is --kwic the+* --gap 1",
  "poems.txt letter.txt --against reviews.csv --text body --ngrams 2 --top 5",
  "poems.txt --collocates the --span 1,3 --within line --top 8",
  "poems.txt letter.txt --dispersion lamp|sea --dispersion sea --sort count",
  "reviews.csv --text body --dispersion lid --by stars",
  "scene.xml --counts --where element!=speaker|stage --min-count 2",
  "keeper.conllu --counts --as lemma --sort count --top 5",
  "tagged.txt --tagged --counts --as tag --ngrams 2 --top 8",
  "del.conllu --collocates el",
  "groups.csv --text body --dispersion sea --by kind --sort count",
];

for (const flags of LISTS) {
  test(`each row has as many lines as the command counts: ${flags}`, async () => {
    const args = flags.split(" ").map((arg) => arg.replaceAll("+", " "));
    const page = await open(args);
    const want = rowsOf(args).map((row) => ({
      name: row.word ?? [row.query, row.file].filter(Boolean).join(" in "),
      lines: row.count ?? row.hits,
    }));
    const got = [];
    for (const row of await page.locator("#rows .row").all()) {
      await row.click();
      const [name] = await texts(page, "#lines-title");
      // Rows with one name are told apart by a number.
      got.push({
        name: name.replace(/ \(2\)$/, ""),
        lines: await page.locator("#lines .line").count(),
      });
    }
    assert.deepEqual(got, want);
  });
}

for (const flags of [
  "reviews.csv --text body --by stars --counts --top 4",
  "reviews.csv --text body --by year --counts --ngrams 2 --top 4",
  "reviews.csv --text body --by stars --counts --kwic the+*",
  "reviews.csv --text body --by year --collocates lid --top 4",
  "reviews.csv --text body --by year --against reviews.csv --top 4",
  "scene.xml --by who --counts --top 3",
  "poems.txt letter.txt --by file --counts --top 3",
]) {
  test(`each group has the command's rows, and each row its lines: ${flags}`, async () => {
    const args = flags.split(" ").map((arg) => arg.replaceAll("+", " "));
    const page = await open(args);
    const got = [];
    for (const label of await texts(page, "#groups option")) {
      await page.selectOption("#groups", { label });
      for (const row of await page.locator("#rows .row").all()) {
        await row.click();
        got.push([await page.textContent("#lines-title"), await page.locator(".line").count()]);
      }
    }
    const want = rowsOf(args).map((row) => [`${row.word} in ${row.group}`, row.count]);
    assert.deepEqual(got, want);
  });
}

test("a link opens its group, and another group keeps the word, the filter and the letters", async () => {
  const page = await open(["reviews.csv", "--text", "body", "--by", "year"], "#lid in 2024");
  assert.equal(await page.inputValue("#groups"), "2024");
  assert.deepEqual(await texts(page, "#lines .place"), ["4", "5"]);
  await page.fill("#filter", "l*");
  await page.selectOption("#groups", "2023");
  assert.deepEqual(await texts(page, "#rows .row .text"), ["leaks", "lid"]);
  assert.deepEqual(await texts(page, "#lines .place"), ["3"]);
  await page.click("#letters button:text-is('W')");
  assert.deepEqual(await texts(page, "#lines-title"), ["week in 2023"]);
});

for (const flags of [
  "poems.txt --kwic the|is",
  "poems.txt --kwic is --sort left",
  "poems.txt --kwic is --sort right --top 3",
  "poems.txt --kwic s* --sort word",
  "poems.txt --kwic * --sample 9 --seed 4",
  "astral --kwic *",
]) {
  test(`the page opens on the command's hits, in its order: ${flags}`, async () => {
    const args = flags.split(" ");
    const page = await open(args);
    const hits = rowsOf(args);
    const [places, words] = [await texts(page, "#lines .place"), await texts(page, "#lines b")];
    assert.deepEqual(
      places.map((place, index) => [Number(place), words[index]]),
      hits.map((hit) => [hit.line, hit.match]),
    );
  });
}

test("a collocate has the lines where it meets the query, and a word has all its own", async () => {
  const page = await open(["poems.txt", "--collocates", "trim", "--span", "2"], "#lamp");
  assert.deepEqual(await texts(page, "#lines :is(b, .partner)"), ["trim", "lamp"]);
  await press(page, "/ l a m p ArrowDown Enter Enter ArrowRight ArrowRight Enter");
  assert.deepEqual(await texts(page, "#lines b"), ["lamp", "lamp"]);
});

test("a context keeps to its unit, and a place is as the command gives it", async () => {
  const args = ["letter.txt", "scene.xml", "--within", "sentence", "--kwic", "lamp"];
  const page = await open(args);
  const lines = await texts(page, "#lines .line");
  assert.deepEqual(
    lines.map((line) => line.trim()),
    rowsOf(args).map((hit) => `${hit.file}:${hit.line}${hit.left}${hit.match}${hit.right}`),
  );
  const cited = await open(["scene.xml", "--cite", "n"], "#water");
  assert.deepEqual(await texts(cited, "#lines .place"), ["1.2", "1.2.2", "1.2.3"]);
  // The page holds a label once, although this one comes back after others.
  const repeated = await open(["scene.xml", "--cite", "element"], "#water");
  assert.deepEqual(await texts(repeated, "#lines .place"), ["head", "l", "l"]);
});

test("a page of hits has their true places and plot, and offers nothing of the rest", async () => {
  const name = write("long", `${"sand\n\n".repeat(299)}wet sea\n\n${"sand\n\n".repeat(99)}sea`);
  const drawn = async (/** @type {string[]} */ ...flags) => {
    const page = await open([name, ...flags], "#sea");
    const plot = await page.locator("#plot .bars path").getAttribute("d");
    return { page, lines: [await texts(page, "#lines .place"), plot] };
  };
  const { page, lines } = await drawn("--kwic", "sea");
  assert.deepEqual(lines, (await drawn()).lines);
  assert.deepEqual(await texts(page, "#passage :is(p, hr)"), ["wet sea", "", "sea"]);
  await page.locator("#passage").getByText("wet").click();
  assert.deepEqual(await texts(page, "#lines-title"), ["sea"]);
});

test("the hits of a list that was thinned out are not called all", async () => {
  const page = await open(["poems.txt", "--kwic", "s*", "--counts", "--top", "1"]);
  const said = await texts(page, "#lines-title, #line-count, #lines-remark");
  assert.deepEqual(said, ["Listed hits", "3 lines", "The list leaves out 3 more hits."]);
});

test("words that match two queries are one of all the hits", async () => {
  const page = await open(["poems.txt", "--dispersion", "sea", "--dispersion", "se*"]);
  assert.deepEqual(await texts(page, "#lines .place"), ["5", "12", "12"]);
});

test("a context is not cut inside a character", async () => {
  const page = await open([write("faces", `${"😀".repeat(600)} sea ${"😀".repeat(600)}`)], "#sea");
  const [line] = await texts(page, "#lines .line");
  assert.match(line, /^1😀+ sea 😀+$/u);
});
