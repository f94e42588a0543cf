// Lays out labels in rows, each as near as it can be to the place that it stands for.

/** @typedef {import('./geometry.js').Box} Box */
/** @typedef {{w: number, near: number}} Wish A label's width, and the x of its place. */

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement('canvas').getContext('2d'));
const family = getComputedStyle(document.body).fontFamily;

/**
 * @param {string} text
 * @param {number} size of the font, in pixels
 */
export function widthOf(text, size, weight = 600) {
  ruler.font = `${weight} ${size}px ${family}`;
  return Math.ceil(ruler.measureText(text).width);
}

/**
 * The first of several wordings that fits.
 * @param {string[][]} choices each a name and perhaps a detail
 * @param {number} width
 * @param {number} fontSize
 */
export const fitting = (choices, width, fontSize) =>
  choices.find(([name, detail]) => widthOf(name, fontSize) + (detail ? widthOf(` ${detail}`, fontSize, 400) + 2 : 0) <= width) ?? [];

/**
 * @template {Wish} W
 * @param {W[]} wishes
 * @param {number} width
 * @param {number} gap
 */
export function breakIntoRows(wishes, width, gap) {
  /** @type {W[][]} */
  const rows = [];
  let used = Infinity;
  for (const wish of wishes) {
    if (used + wish.w > width) {
      rows.push([]);
      used = 0;
    }
    rows[rows.length - 1].push(wish);
    used += wish.w + gap;
  }
  return rows;
}

/**
 * The left edges of a row's labels, in their order and without overlap.
 * @param {Wish[]} row
 * @param {Box} box
 * @param {number} gap
 */
export function spread(row, box, gap) {
  // Labels that collide form a run, which centres on the mean of their places.
  /** @type {{count: number, width: number, sum: number}[]} */
  const runs = [];
  const leftOf = (/** @type {typeof runs[number]} */ run) => Math.max(box.x, Math.min(run.sum / run.count, box.x + box.w + gap - run.width));
  for (const wish of row) {
    let run = { count: 1, width: wish.w + gap, sum: wish.near - wish.w / 2 };
    for (let last; (last = runs.at(-1)) && leftOf(last) + last.width > leftOf(run); runs.pop()) {
      run = { count: last.count + run.count, width: last.width + run.width, sum: last.sum + run.sum - run.count * last.width };
    }
    runs.push(run);
  }
  /** @type {number[]} */
  const lefts = [];
  for (const run of runs) {
    for (let i = 0, x = leftOf(run); i < run.count; i++) {
      lefts.push(x);
      x += row[lefts.length - 1].w + gap;
    }
  }
  return lefts;
}
