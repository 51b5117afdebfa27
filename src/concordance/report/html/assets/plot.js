// Draws plots of where hits fall, as SVG that stretches to fit its box.

/** Even one hit among thousands has this share of the plot's height, so that it shows. */
const MIN_BAR_HEIGHT = 0.15;

/**
 * A bar for each of the `counts`.
 *
 * @param {number[]} counts
 */
export function drawHistogram(counts) {
  const most = Math.max(...counts);
  const bars = counts.map((count, bin) => {
    const height = MIN_BAR_HEIGHT + ((1 - MIN_BAR_HEIGHT) * count) / most;
    return count > 0 ? `M${bin} 1v${-height}h0.8v${height}z` : "";
  });
  return drawPath("bars", counts.length, bars.join(""));
}

/**
 * A hairline at each of the `shares` of the width, which are from 0 to 1.
 *
 * @param {string} className
 * @param {number[]} shares
 */
export function drawRules(className, shares) {
  return drawPath(className, 1, shares.map((share) => `M${share} 0v1`).join(""));
}

/**
 * @param {string} className
 * @param {number} width The height is 1.
 * @param {string} outline
 */
function drawPath(className, width, outline) {
  // This is the name of a standard, and is never fetched.
  const namespace = "http://www.w3.org/2000/svg";
  const path = document.createElementNS(namespace, "path");
  path.setAttribute("d", outline);
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("class", className);
  svg.setAttribute("viewBox", `0 0 ${width} 1`);
  svg.setAttribute("preserveAspectRatio", "none");
  svg.append(path);
  return svg;
}
