// Types queries into a page, and holds what they find equal to what `--kwic` does.

import assert from "node:assert/strict";
import { test } from "node:test";

import { fragmentOf, open, press, read, rowsOf, settle, texts, write } from "./pages.js";
/** @import { Page } from "playwright-core" */

const QUERIES_PER_CASE = 60;

const ENGLISH = `The mast-head; the mast head. Don’t, don't, DON'T go to-day--to day!
A ﬁsh, a fish, a soft\u00adly said café (cafe\u0301, cafe) in 1984: mp3 #tag @ann_b tag.
'Tis the sailors' col·lecció, as white as snow, as old as the sea.`;
const GREEK = "Ὁ λόγος ἦν· ΛΟΓΟΣ, λογος, λόγου. Свой дом, свои дома, свой ёж и еж. Åsa åt ost.";
const TURKISH = "Irak ırak irak IRAK İstanbul'da istanbul. Işık ışık, İyi iyi ılık Ilık.";
const SEMITIC = `צה"ל אמר צה״ל וג׳ירפה "שלום" שָׁלוֹם שלום. قال أحمد احمد كتــاب كِتاب كتاب می\u200cروم`;
const FRENCH = "L'homme qu’il aime, aujourd'hui, l'«eau» d'où jusqu'à l'eau. Où ou l'homme?";
const ITALIAN = "Vent'anni dell'Italia, un po' d'acqua: 'la casa' di O'Hara, l'8 un'altra casa.";
const CHINESE = "特朗普说，美国总统访问中国。中国政府和美国政府都欢迎特朗普的iPhone手机。";
const JAPANESE = "日本の政府はコンピューターとデータ・センターを使う。政府のデータを日本で使った。";
const THAI = "ภาษาไทยเป็นภาษาที่สวยงาม น้ำทำให้คนไทยมีความสุข คนไทยพูดภาษาไทย";

const TOKENS = `1 We we PRON
2-3 don't _ _
2 do do AUX
3 n't not PART
4 go go VERB
5-6 im _ _
5 in in ADP
6 dem der DET
7 New+York New+York PROPN
8 24 24 NUM SpaceAfter=No
9 - - PUNCT SpaceAfter=No
10 hour hour NOUN

1 York York PROPN
2 went go|wend VERB
3 well well ADV SpaceAfter=No
4 - - PUNCT SpaceAfter=No
5 known know VERB
6 特朗 特朗 PROPN SpaceAfter=No
7 普 普 PROPN SpaceAfter=No
8 说 说 VERB
`;
const conllu = TOKENS.replace(/^(\S+) (\S+) (\S+) (\S+) ?(.*)/gm, (_, ...cells) => {
  const [id, form, lemma, tag, misc] = cells;
  return [id, form, lemma, tag, ..."_____", misc || "_"].join("\t").replaceAll("+", " ");
});
const WRITTEN = "We don't go im New York 24-hour York went well-known 特朗普说 in dem do n't";
const ANNOTATIONS = ["{go}", "{wend|not}", "*_VERB", "_P*", "{k*}_verb", "go|went_AUX|VERB", "{"];

/**
 * A text from which queries are drawn, its flags, and further parts for a query. If the flags do
 * not start with a file, the text is that too.
 *
 * @type {[string, string, string[]?][]}
 */
const CASES = [
  [ENGLISH, "", ["{go}", "_X"]],
  [ENGLISH, "--keep-case --keep-hyphens --within line"],
  [ENGLISH, "--keep-digits --keep-chars #@_ --ignore-accents"],
  [GREEK, ""],
  [GREEK, "--ignore-accents --language sv"],
  [TURKISH, "--language tr"],
  [SEMITIC, ""],
  [SEMITIC, "--ignore-accents"],
  [FRENCH, "--language fr"],
  [ITALIAN, "--language it"],
  [CHINESE, "--language zh"],
  [JAPANESE, "--language ja"],
  [THAI, "--language th"],
  [WRITTEN, write("tokens.conllu", conllu), ANNOTATIONS],
  [read("tagged.txt").replace(/_\S+/g, ""), "tagged.txt --tagged", ["*_N*", "the_*", "_JJ"]],
  [read("poems.txt"), `--lemmas ${write("lemmas", "be -> is\n")}`, ["{be}", "{sea|be}"]],
];

/**
 * Park and Miller's generator. Each call gives a whole number below its limit.
 *
 * @param {number} seed
 */
function randomNumbers(seed) {
  return (/** @type {number} */ limit) => (seed = (seed * 48271) % 0x7fffffff) % limit;
}

/**
 * @param {string} text
 * @param {string[]} furtherParts
 * @param {(limit: number) => number} random
 */
function drawQuery(text, furtherParts, random) {
  /** @type {<T>(items: T[]) => T} */
  const pick = (items) => items[random(items.length)];
  const fields = text.split(/\s+/).filter(Boolean);
  const letters = (/** @type {string} */ part) => part.match(/\P{M}\p{M}*/gu) ?? [];
  /** @type {((part: string) => string)[]} */
  const changes = [
    (part) => part.toUpperCase(),
    (part) => part.normalize("NFD"),
    (part) => `${letters(part).slice(0, random(4)).join("")}*`,
    (part) =>
      `*${letters(part)
        .slice(-1 - random(4))
        .join("")}`,
    (part) => `${part} | ${pick(fields)}`,
    (part) => pick([part, ...furtherParts]),
    (part) => pick([part, ...furtherParts]),
  ];
  const first = random(fields.length);
  const parts = fields.slice(first, first + pick([1, 1, 2, 3])).map((field) => {
    // Only a script without spaces has so long a field.
    const start = field.length > 15 ? random(field.length - 1) : 0;
    const part = field.length > 15 ? field.slice(start, start + 2 + random(6)) : field;
    return random(2) === 0 ? part : pick(changes)(part);
  });
  return parts.join(" ");
}

/**
 * The place and the words of each hit. A query that is refused has none.
 *
 * @param {string[]} args
 */
function hitsOfCommand(args) {
  try {
    return rowsOf(args).map((hit) => `${hit.line}${hit.match}`);
  } catch (error) {
    assert.match(String(error), /--kwic (has|needs)/);
    return [];
  }
}

for (const [index, [text, flags, furtherParts = []]] of CASES.entries()) {
  test(`random queries find what the command finds: ${text.slice(0, 8)} ${flags}`, async () => {
    const file = /^\w/.test(flags) ? [] : [write("text", text)];
    const args = [...file, ...flags.split(" ").filter(Boolean)];
    const page = await open(args, "", { viewport: { width: 1400, height: 2400 } });
    const random = randomNumbers(index + 1);
    let successes = 0;
    for (let count = 0; count < QUERIES_PER_CASE; count++) {
      const query = drawQuery(text, furtherParts, random);
      // The manual's one exception: only the whole dictionary knows how to cut the end of a word.
      if (/\*\p{sc=Thai}/u.test(query)) {
        continue;
      }
      const got = await page.evaluate((typed) => {
        history.replaceState(null, "", `#${encodeURIComponent(typed)}?of=query`);
        dispatchEvent(new HashChangeEvent("hashchange"));
        const isOtherWord = document.getElementById("lines-remark")?.textContent?.includes("spelt");
        return [...document.querySelectorAll(isOtherWord ? "none" : "#lines .line")].map((line) =>
          Array.from(line.querySelectorAll(".place, b"), (it) => it.textContent).join(""),
        );
      }, query);
      // The command refuses a list of lemmas that its query has no use for.
      const usesList = !flags.includes("--lemmas") || query.includes("{");
      const want = hitsOfCommand([...(usesList ? args : file), `--kwic=${query}`]);
      assert.deepEqual(got, want, `${query} found ${got}, expected ${want}`);
      successes += Math.sign(want.length);
    }
    assert.ok(successes > QUERIES_PER_CASE / 4, `only ${successes} queries found anything`);
  });
}

/**
 * @param {Page} page
 * @param {string} query
 */
async function ask(page, query) {
  await page.fill("#filter", query);
  await press(page, "Enter");
}

test("a query has one set of lines and a list of its matches, until the reader types again", async () => {
  const page = await open(["poems.txt"]);
  await page.fill("#filter", "the s*");
  assert.ok(await page.getByText("Press Enter to search").isVisible());
  await press(page, "Enter");
  assert.equal(await fragmentOf(page), "#the s*");
  assert.deepEqual(await texts(page, "#line-count"), ["5 lines"]);
  const listed = rowsOf(["poems.txt", "--kwic", "the s*", "--counts"]);
  assert.deepEqual(
    await texts(page, "#rows .row"),
    listed.map(({ word, count }) => `${word}${count}`),
  );

  await page.locator("#rows .row").nth(1).click();
  await page.reload();
  await page.locator("#status").waitFor({ state: "detached" });
  assert.deepEqual(await texts(page, "#lines b"), ["the stair"]);
  assert.equal(await page.inputValue("#filter"), "the s*");
  await page.getByRole("button", { name: "All matches" }).click();
  assert.deepEqual(await texts(page, "#line-count"), ["5 lines"]);

  await page.fill("#filter", "sun | lamp");
  assert.deepEqual(await texts(page, "#rows .text"), ["lamp", "sun"]);
  await ask(page, "Lamp");
  assert.equal(await fragmentOf(page), "#lamp");
  assert.deepEqual(await texts(page, "#rows [aria-selected=true] .text"), ["lamp"]);
});

test("what is typed is a query even where a row has its name, and the page says which it shows", async () => {
  const page = await open(["poems.txt", "--collocates", "trim", "--span", "2"], "#Lamp");
  const said = () => texts(page, "#line-count, #lines-remark");
  assert.deepEqual(await said(), ["1 line", "Only where it is near a hit."]);
  await ask(page, "lamp");
  assert.deepEqual(await said(), ["2 lines", "All its uses in the text."]);
  await ask(page, "lamp?");
  assert.match((await said())[1], /“\?” only separates words/);
  await ask(page, "{lamp}");
  assert.match((await said())[1], /this text has none/);
});

test("capitals are given up before accents, and the filter forgives what keyboards lack", async () => {
  const name = write("near", "ou où свои свой œuvre fish أحمد");
  for (const flags of [[], ["--keep-case"], ["--kwic", "*"]]) {
    const page = await open([name, ...flags]);
    for (const [typed, word] of Object.entries({ Où: "où", Свой: "свой", احمد: "أحمد" })) {
      await ask(page, typed);
      assert.deepEqual(await texts(page, "#lines b"), [word]);
    }
    await page.fill("#filter", "oeu|ﬁ");
    assert.deepEqual(await texts(page, "#rows .text"), ["fish", "œuvre"]);
  }
});

test("a reference opens its passage", async () => {
  const psalms = `${"Ps22:1 Ps and so on.\n".repeat(300)}Psa23:1 The shepherd.\nPsa23:6 Surely goodness.`;
  const page = await open([write("psalms", psalms), "--labels"], "#Ps23:6");
  await settle(page);
  assert.deepEqual(await texts(page, "#passage .cursor"), ["Surely", "goodness"]);
  await ask(page, "ps 23");
  assert.deepEqual(await texts(page, "#passage .cursor"), ["The", "shepherd"]);
  const unlabelled = await open(["poems.txt", "letter.txt"], "#poems.txt:11");
  assert.equal((await texts(unlabelled, "#passage .cursor")).join(" "), "The wind is all my way");
});

test("under --as lemma, sorting by word brings each form together", async () => {
  const lemmas = write("lemmas", "go -> went");
  const args = [write("forms", "went a go b went c go d"), "--lemmas", lemmas, "--as", "lemma"];
  const page = await open(args, "#go?sort=word");
  assert.deepEqual(await texts(page, "#lines b"), ["go", "go", "went", "went"]);
});
