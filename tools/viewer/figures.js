// The single objects and the roots, with the lines between them.
import { arrowPath, leaderPath } from './arrows.js';
import { classes } from './dom.js';
import { boxesOf } from './geometry.js';
import { fitting } from './shelf.js';
import { stageObjects, stageRoots } from './staging.js';
import { word } from './words.js';

/** @typedef {import('./geometry.js').Box} Box */
/** @typedef {import('./ground.js').Shape} Shape */
/** @typedef {import('./film.js').Frame} Frame */
/** @typedef {import('./scene.js').HeapObject} HeapObject */
/** @typedef {{key: string, class: string, d: string}} Line */

/**
 * @param {HeapObject} object
 * @param {Frame} frame
 */
function hasChanged(object, { former, action }) {
  if (action) return object.serial === action.serial;
  const was = former.objects.find((each) => each.serial === object.serial);
  return !was || was.address !== object.address || was.life !== object.life;
}

/**
 * @param {import('./staging.js').Actor} actor
 * @param {Frame} frame
 * @param {number} chosen
 * @param {number} unit
 * @returns {Shape[]}
 */
function actorShapes({ object, role, name, caption, place, box, isOnShelf }, frame, chosen, unit) {
  const { serial } = object;
  const look = { [role]: true, [object.mark]: object.mark, [object.life]: true };
  const card = frame.scene.cards.find((each) => each.holder === serial);
  const pieces = place.filter((piece) => piece !== box && piece.h >= 3)
    .map((piece, i) => ({ key: `piece ${serial} ${i}`, class: classes({ piece: true, ...look }), box: piece, serial }));
  if (!box) return pieces;
  const isLow = box.h < 2.2 * unit;
  return [...pieces, {
    key: `object ${serial}`,
    class: classes({
      object: true, ...look, low: isLow, changed: hasChanged(object, frame), chosen: serial === chosen,
      carded: card, remembered: card?.isRemembered,
    }),
    box,
    texts: isLow && isOnShelf ? [name] : [name, caption],
    title: `${object.type.replaceAll('`', '')}, ${caption}`,
    serial,
  }];
}

/**
 * The old copies of objects that have moved, each with its forwarding address.
 * @param {Frame} frame
 * @param {import('./geometry.js').Cell[]} cells
 * @param {Map<number, Box>} boxes
 */
function forwardsOf({ scene }, cells, boxes) {
  return scene.forwards.flatMap(({ serial, address, size }) => {
    const [[box], target] = [boxesOf(cells, address, size), boxes.get(serial)];
    const name = scene.objects.find((object) => object.serial === serial)?.name ?? '';
    return target && box.h >= 3 ? [{ serial, name, box, target }] : [];
  });
}

/**
 * @param {Frame} frame
 * @param {import('./geometry.js').Plan} plan
 * @param {Box} rootRow
 * @param {number} chosen
 * @param {number} unit
 */
export function figuresOf(frame, plan, rootRow, chosen, unit) {
  const { scene, former, action } = frame;
  const starring = new Set([chosen, action?.serial ?? 0, action?.other ?? 0]);
  // An object is seen once more, crossed out, in the step that frees it.
  const freed = former.objects.filter(({ serial }) => action?.verb === 'freed' && serial === action.serial &&
    !scene.objects.some((each) => each.serial === serial)).map((object) => ({ ...object, life: 'freed', mark: '', references: [] }));
  const actors = stageObjects([...scene.objects, ...freed], scene, plan, unit, starring);
  const boxes = new Map(actors.flatMap(({ object, box }) => (box ? [[object.serial, box]] : [])));
  const roots = stageRoots(scene.roots, boxes, rootRow, unit);
  const forwards = forwardsOf(frame, plan.cells, boxes);
  const isNew = (/** @type {typeof scene.roots[number]} */ root) => former.roots.find((each) => each.index === root.index)?.serial !== root.serial;
  const isRootStore = action?.verb === 'stored' || action?.verb === 'allocated';

  /** @type {Line[]} */
  const lines = [];
  /** @type {(key: string, from: Box, to: Box | undefined, look: Record<string, unknown>) => unknown} */
  const arrow = (key, from, to, look) => to && lines.push({ key, class: classes({ arrow: true, ...look }), d: arrowPath(from, to, unit) });
  for (const actor of actors) {
    const { object, role, place } = actor;
    const { box, isOnShelf, hasLeader } = actor.deputy ?? actor;
    if (!box) continue;
    const { serial } = object;
    if (isOnShelf && place[0].h >= 3 && ((hasLeader && !scene.isGrid) || starring.has(serial))) {
      lines.push({ key: `leader ${serial}`, class: `leader ${role}`, d: leaderPath(box, place[0]) });
    }
    for (const target of object.references) {
      const isActive = action !== undefined && [action.serial, action.other].sort().join() === [serial, target.serial].sort().join();
      const isHot = isActive || chosen === serial || chosen === target.serial;
      arrow(`${serial} to ${target.serial}`, box, boxes.get(target.serial), { weak: target.isWeak, dead: object.life === 'garbage', hot: isHot });
    }
  }
  for (const { root, box } of roots) {
    arrow(`root ${root.index}`, box, boxes.get(root.serial), { rooted: true, hot: (isRootStore && isNew(root)) || root.serial === chosen });
  }
  for (const { serial, box, target } of forwards) {
    if (forwards.length <= 3 || starring.has(serial)) arrow(`forward ${serial}`, box, target, { forwarding: true, hot: serial === action?.serial });
  }

  const spot = action && action.size > 0 && !boxes.has(action.serial) && action.verb !== 'stored' ? boxesOf(plan.cells, action.address, action.size) : [];
  /** @type {Shape[]} */
  const shapes = [
    ...forwards.map(({ serial, name, box }) => ({
      key: `ghost ${serial}`, class: 'ghost', box, title: word('legend.ghost'),
      texts: box.h >= 1.1 * unit ? fitting([[`→ ${name}`]], box.w - 8, 0.82 * unit) : [],
    })),
    ...spot.filter((box) => box.h >= 3).map((box, i) => ({ key: `spot ${i}`, class: 'spot', box })),
    ...actors.flatMap((actor) => actorShapes(actor, frame, chosen, unit)),
    ...roots.map(({ root, text, box }) => ({
      key: `root ${root.index}`, class: classes({ root: true, null: root.isNull, changed: isRootStore && isNew(root) }), box, texts: [text],
    })),
  ];
  return { shapes, lines, unlabelled: actors.filter((actor) => !(actor.deputy ?? actor).box).length + scene.roots.length - roots.length };
}
