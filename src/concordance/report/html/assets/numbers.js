// Sums, searches and sorts arrays of numbers.

/**
 * The numbers that `steps` lead to.
 *
 * @param {ArrayLike<number>} steps
 */
export function runningTotals(steps) {
  const totals = new Int32Array(steps);
  for (let index = 1; index < totals.length; index++) {
    totals[index] += totals[index - 1];
  }
  return totals;
}

/**
 * How many of the `sorted` numbers are less than `limit`, by binary search.
 *
 * @param {ArrayLike<number>} sorted
 * @param {number} limit
 */
export function countBelow(sorted, limit) {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < limit) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

/**
 * The index of the last of `starts` that is not after `position`, or else 0.
 *
 * @param {ArrayLike<number>} starts
 * @param {number} position
 */
export function indexAt(starts, position) {
  return Math.max(0, countBelow(starts, position + 1) - 1);
}

/**
 * The numbers below `count`, sorted by the first of the `keys`, then by the second, and so on.
 * Ties keep their order. It takes linear time, since a key is the rank of a word, and so is small.
 *
 * @param {number} count
 * @param {Int32Array[]} keys Each has a value, which is not negative, for each number.
 */
export function radixSort(count, keys) {
  let order = new Int32Array(count).map((_, index) => index);
  for (const key of keys.toReversed()) {
    const sizes = new Int32Array(key.reduce((a, b) => Math.max(a, b), 0) + 2);
    for (let index = 0; index < count; index++) {
      sizes[key[index] + 1]++;
    }
    const nextPlaces = runningTotals(sizes);
    const sorted = new Int32Array(count);
    for (let index = 0; index < count; index++) {
      sorted[nextPlaces[key[order[index]]]++] = order[index];
    }
    order = sorted;
  }
  return order;
}

/**
 * The greatest of some lengths, as far as an even sample of them shows.
 *
 * @param {number} count
 * @param {(index: number) => number} lengthOf
 */
export function longestOf(count, lengthOf) {
  const SAMPLE_SIZE = 500;
  let longest = 0;
  for (let index = count - 1; index >= 0; index -= Math.ceil(count / SAMPLE_SIZE)) {
    longest = Math.max(longest, lengthOf(index));
  }
  return longest;
}
