// The curves of references.

/** @typedef {import('./geometry.js').Box} Box */

/** @param {...number} points x and y of a cubic curve's four points */
function curve(...points) {
  const [x, y, ...rest] = points.map((value) => value.toFixed(1));
  return `M${x} ${y}C${rest.join(' ')}`;
}

/**
 * The x on a box's edge that is nearest to another, away from its corners.
 * @param {Box} box
 * @param {number} x
 */
const towards = (box, x) => Math.min(Math.max(x, box.x + box.w * 0.3), box.x + box.w * 0.7);

/**
 * @param {Box} from
 * @param {Box} to
 * @param {number} unit
 */
export function arrowPath(from, to, unit) {
  const [fromX, toX] = [towards(from, to.x + to.w / 2), towards(to, from.x + from.w / 2)];
  if (from === to) {
    const [x, y] = [from.x + from.w, from.y + from.h / 2];
    return curve(x, y - 6, x + unit * 1.2, y - unit, x + unit * 1.2, y + unit, x + 1, y + 6);
  }
  const isLevel = from.y < to.y + to.h && to.y < from.y + from.h;
  if (!isLevel) {
    const [start, end] = from.y < to.y ? [from.y + from.h, to.y - 1] : [from.y, to.y + to.h + 1];
    const bend = Math.sign(end - start) * Math.max(Math.abs(end - start) / 2, unit * 0.8);
    return curve(fromX, start, fromX, start + bend, toX, end - bend, toX, end);
  }
  const goesRight = from.x < to.x;
  const [start, end] = goesRight ? [from.x + from.w, to.x - 1] : [from.x, to.x + to.w + 1];
  const distance = Math.abs(end - start);
  if (distance > unit * 0.6 && distance < unit * 2.6) {
    // Two objects that refer to each other get an arrow each.
    const y = from.y + from.h / 2 + (goesRight ? -4 : 4);
    return curve(start, y, (start * 2 + end) / 3, y, (start + end * 2) / 3, y, end, y);
  }
  const drop = Math.min(unit * 0.9 + distance / 14, unit * 1.8) + (goesRight ? 0 : unit * 0.4);
  const shift = goesRight ? 0 : 7;
  const [startY, endY] = [from.y + from.h, to.y + to.h + 1];
  return curve(fromX + shift, startY, fromX + shift, startY + drop, toX - shift, endY + drop, toX - shift, endY);
}

/**
 * From a card on the shelf to the object's true place.
 * @param {Box} card
 * @param {Box} place
 */
export function leaderPath(card, place) {
  const [near, far] = card.y > place.y ? [card.y, place.y + place.h] : [card.y + card.h, place.y];
  return `M${place.x} ${far}L${place.x + place.w} ${far}L${card.x + card.w - 4} ${near}L${card.x + 4} ${near}Z`;
}
