// Gives each single object and each root a box that can hold its label.
import { boxesOf } from './geometry.js';
import { areaAt } from './scene.js';
import { breakIntoRows, spread, widthOf } from './shelf.js';
import { size, word } from './words.js';

/** @typedef {import('./geometry.js').Box} Box */
/** @typedef {import('./scene.js').HeapObject} HeapObject */
/**
 * @typedef {object} Actor
 * @property {HeapObject} object
 * @property {string} role of its area
 * @property {string} caption
 * @property {Box[]} place where it lies, to scale
 * @property {string} name
 * @property {Actor} [deputy] the one whose card stands for this object too
 * @property {Box} [box] its place, or its card on the shelf; none if the shelf is full
 * @property {boolean} [isOnShelf]
 * @property {boolean} [isBelow] whether its place is below the shelf
 * @property {boolean} [hasLeader] whether a line to its place would cross no other card
 */

const middle = (/** @type {Box} */ box) => box.x + box.w / 2;

/**
 * @param {HeapObject} object
 * @param {string} role
 */
function captionOf(object, role) {
  if (object.count >= 0) return word('caption.count', { size: size(object.size), count: object.count });
  const showsAge = object.age > 0 && role !== 'old';
  return showsAge ? word('caption.age', { size: size(object.size), age: object.age }) : size(object.size);
}

/**
 * Several leaves that are alike in all but size get one card between them.
 * @param {Actor[]} actors
 */
function shareCards(actors) {
  const leaves = actors.filter(({ object }) => object.references.length === 0);
  const look = (/** @type {Actor} */ { object, role }) => [object.type, object.age, object.mark, object.life, object.count, role].join();
  for (const each of new Set(leaves.map(look))) {
    const group = leaves.filter((actor) => look(actor) === each);
    if (group.length < 3) continue;
    const deputy = group[group.length >> 1];
    deputy.name += ` ×${group.length}`;
    deputy.caption = captionOf({ ...deputy.object, size: group.reduce((sum, { object }) => sum + object.size, 0) }, deputy.role);
    for (const actor of group) actor.deputy = actor === deputy ? undefined : deputy;
  }
}

/**
 * @param {Actor[]} actors
 * @param {Box} shelf
 * @param {number} unit
 * @param {Set<number>} starring serials that keep their cards when not all fit
 */
function shelve(actors, shelf, unit, starring) {
  const arrange = (/** @type {Actor[]} */ shown, /** @type {boolean} */ isCompact) => {
    const [gap, height, leading] = (isCompact ? [0.9, 1.4, 0.55] : [1.5, 2.4, 0.8]).map((length) => length * unit);
    const wishes = shown.map((actor) => {
      const text = Math.max(widthOf(actor.name, 0.9 * unit), isCompact ? 0 : widthOf(actor.caption, 0.8 * unit, 400));
      return { actor, near: middle(actor.place[0]), w: Math.min(Math.max(text + unit, 2.4 * unit), shelf.w / 2) };
    });
    const sides = [false, true].map((isBelow) => breakIntoRows(wishes.filter(({ actor }) => actor.isBelow === isBelow), shelf.w, gap));
    return { sides, gap, height, leading, fits: sides.flat().length * (height + leading) - leading <= shelf.h + 1 };
  };
  let shown = actors;
  let plan = arrange(shown, false);
  while (!plan.fits && !(plan = arrange(shown, true)).fits) {
    const extra = shown.findLast((actor) => !starring.has(actor.object.serial)) ?? shown.at(-1);
    shown = shown.filter((actor) => actor !== extra);
    if (shown.length === 0) return;
  }
  const { sides, gap, height, leading } = plan;
  sides.forEach((rows, side) => rows.forEach((row, index) => {
    const offset = index * (height + leading);
    const y = side === 0 ? shelf.y + offset : shelf.y + shelf.h - height - offset;
    spread(row, shelf, gap).forEach((x, i) => {
      Object.assign(row[i].actor, { box: { x, y, w: row[i].w, h: height }, isOnShelf: true, hasLeader: index === 0 });
    });
  }));
}

/**
 * @param {HeapObject[]} objects
 * @param {import('./scene.js').Scene} scene
 * @param {import('./geometry.js').Plan} plan
 * @param {number} unit
 * @param {Set<number>} starring
 */
export function stageObjects(objects, scene, { cells, shelf }, unit, starring) {
  /** @type {Actor[]} */
  const actors = objects.toSorted((a, b) => a.address - b.address).map((object) => {
    const { role } = areaAt(scene, object.address);
    const caption = captionOf(object, role);
    const place = boxesOf(cells, object.address, object.size).sort((a, b) => b.w - a.w);
    const [nameWidth, captionWidth] = [widthOf(object.name, 0.9 * unit), widthOf(caption, 0.8 * unit, 400)];
    const needed = place[0].h >= 2.2 * unit ? Math.max(nameWidth, captionWidth) : nameWidth + captionWidth + 0.4 * unit;
    const fits = place[0].h >= 1.15 * unit && place[0].w >= needed + 0.6 * unit;
    return { object, role, name: object.name, caption, place, box: fits ? place[0] : undefined, isBelow: place[0].y > shelf.y };
  });
  shareCards(actors.filter((actor) => !actor.box && !starring.has(actor.object.serial)));
  const small = actors.filter((actor) => !actor.box && !actor.deputy);
  shelve(scene.isGrid ? small : small.sort((a, b) => a.place[0].x - b.place[0].x), shelf, unit, starring);
  return actors;
}

/**
 * One row of roots, each above its object. Those that hold nothing are the first to be left out.
 * @param {import('./scene.js').Scene['roots']} roots
 * @param {Map<number, Box>} boxes by serial
 * @param {Box} row
 * @param {number} unit
 */
export function stageRoots(roots, boxes, row, unit) {
  const gap = 0.35 * unit;
  const wishes = roots.map((root) => {
    const text = root.isNull ? `${root.name} = null` : root.name;
    const target = boxes.get(root.serial);
    return { root, text, w: Math.min(widthOf(text, 0.85 * unit) + 1.1 * unit, row.w), near: target ? middle(target) : row.x + row.w };
  });
  const [shown = []] = breakIntoRows(wishes.sort((a, b) => Number(a.root.isNull) - Number(b.root.isNull)), row.w, gap);
  shown.sort((a, b) => a.near - b.near);
  return spread(shown, row, gap).map((x, i) => ({ ...shown[i], box: { x, y: row.y, w: shown[i].w, h: row.h } }));
}
