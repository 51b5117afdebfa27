// Finds names as a reader types them. This has no part in what is counted as one word.

/** Accents, Hebrew and Arabic vowels, the hamza on a letter, and the stroke that only pads. */
const OPTIONAL_MARKS = /[\u0300-\u036f\u0591-\u05c7\u064b-\u0655\u0670]|\u0640/g;

/**
 * What is typed for a character that a keyboard lacks, or that Unicode does not take apart.
 *
 * @type {Record<string, string>}
 */
const STAND_INS = {
  "’": "'",
  "׳": "'",
  "״": '"',
  ı: "i",
  æ: "ae",
  œ: "oe",
  ß: "ss",
  ς: "σ",
  ٱ: "ا",
};

/**
 * `text` without the differences that a reader does not trouble to type.
 *
 * @param {string} text
 */
export function fold(text) {
  const bare = text.normalize("NFKD").toLowerCase().replace(OPTIONAL_MARKS, "");
  return bare.replace(/\P{ASCII}/gu, (character) => STAND_INS[character] ?? character);
}

/**
 * The index of the name that is closest to `typed`, or -1 if all differ in more than folding.
 * Capitals are given up before accents are, since an accent more often makes another word.
 *
 * @param {string[]} names
 * @param {string} typed
 */
export function findName(names, typed) {
  /** @type {((name: string) => string)[]} */
  const simplifications = [(name) => name, (name) => name.toLowerCase(), fold];
  for (const simplify of simplifications) {
    const wanted = simplify(typed.normalize());
    const index = names.findIndex((name) => simplify(name) === wanted);
    if (index >= 0) {
      return index;
    }
  }
  return -1;
}

/**
 * Whether `name` is the `parts` in order, with anything between each two.
 *
 * @param {string} name
 * @param {string[]} parts At least two.
 */
export function fitsWildcards(name, parts) {
  let matched = 0;
  for (let index = 0; index < parts.length - 1; index++) {
    const found = name.indexOf(parts[index], matched);
    if (found < 0) {
      return false;
    }
    matched = found + parts[index].length;
  }
  return name.startsWith(parts[0]) && name.slice(matched).endsWith(parts[parts.length - 1]);
}
