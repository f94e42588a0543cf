// What lies under the single objects: the spaces or regions, the blocks, and the cards.
import { classes } from './dom.js';
import { boxesOf } from './geometry.js';
import { areaAt } from './scene.js';
import { fitting } from './shelf.js';
import { size, word } from './words.js';

/** @typedef {import('./geometry.js').Box} Box */
/** @typedef {import('./geometry.js').Cell} Cell */
/** @typedef {import('./scene.js').Scene} Scene */
/** @typedef {{key: string, class: string, box: Box, texts?: string[], title?: string, fill?: number, serial?: number}} Shape */

/** @param {import('./scene.js').Area} area */
function titleOf(area) {
  return [`${area.name}: ${size(area.used)} / ${size(area.capacity)}`,
    area.live >= 0 && word('region.live', { size: size(area.live) }),
    area.remembered > 0 && word('region.remembered', { count: area.remembered }),
    area.isChosen && word('legend.chosen')].filter(Boolean).join('\n');
}

/**
 * @param {Cell} cell
 * @param {number} unit
 * @returns {Shape}
 */
function barLabel(cell, unit) {
  const { name, used, capacity } = cell.area;
  const figures = `${size(used)} / ${size(capacity)}`;
  const zoomed = cell.zoom > 1 ? [[name, `${figures} · ${word('zoom', { zoom: cell.zoom })}`], [name, `${figures} · ×${cell.zoom}`]] : [];
  const texts = fitting([...zoomed, [name, figures], [name, size(used)], [name], [name[0]]], cell.w + 0.2 * unit, 0.88 * unit);
  const y = cell.isBelow ? cell.y + cell.h + 0.1 * unit : cell.y - 1.4 * unit;
  return { key: `label ${cell.from}`, class: 'label', box: { x: cell.x, y, w: cell.w + 0.3 * unit, h: 1.3 * unit }, texts };
}

/**
 * @param {Cell} cell
 * @param {number} unit
 */
function regionTexts({ area, w, h }, unit) {
  if (area.role === 'free' || h < 0.95 * unit) return [];
  const initial = area.name[0].toUpperCase();
  const live = area.live >= 0 && area.used > 0 ? `${Math.round((100 * area.live) / area.capacity)}%` : '';
  const both = `${live}${area.remembered > 0 ? ` ◆${area.remembered}` : ''}`.trim();
  return fitting([[area.name, both], [initial, both], [initial, live], [initial]], w - 8, 0.78 * unit);
}

/**
 * @param {Scene} scene
 * @param {Scene} former
 * @param {Cell[]} cells
 * @param {number} unit
 * @returns {Shape[]}
 */
export function areaShapes(scene, former, cells, unit) {
  return cells.flatMap((cell) => {
    const { area, from, to, x, y, w, h, body } = cell;
    const share = (/** @type {number} */ address) => Math.min(Math.max((address - from) / (to - from), 0), 1);
    const showsObjects = scene.level === 'objects' && body.h >= 3;
    const hasChanged = scene.isGrid && h >= unit && area.role !== areaAt(former, from).role;
    /** @type {Shape[]} */
    const shapes = [{
      key: `area ${from}`,
      class: classes({ area: true, [area.role]: true, region: scene.isGrid, solid: !showsObjects, chosen: area.isChosen, changed: hasChanged }),
      box: { x, y, w, h },
      fill: area.hasHoles && showsObjects ? 0 : share(area.bottom + area.used),
      title: titleOf(area),
      texts: scene.isGrid ? regionTexts(cell, unit) : [],
    }];
    if (!scene.isGrid) shapes.push(barLabel(cell, unit));
    if (scene.isGrid && area.live > 0) {
      shapes.push({ key: `live ${from}`, class: 'live', box: { x, y: y + h - 3, w: w * share(area.bottom + area.live), h: 3 } });
    }
    if (area.markTop > from && area.markTop <= to && h >= unit) {
      shapes.push({ key: `tams ${from}`, class: 'tams', box: { x: x + (w - 2) * share(area.markTop), y: Math.min(body.y, y + h / 2), w: 2, h: Math.max(body.h + 2, h / 2) } });
    }
    return shapes;
  });
}

/**
 * @param {Scene} scene
 * @param {Cell[]} cells
 * @param {number} unit
 * @returns {Shape[]}
 */
export function blockShapes(scene, cells, unit) {
  let jvms = 0;
  return scene.blocks.flatMap((block) => {
    // The JVM's block is known by its rank, so that it moves as one.
    const key = block.isJvms ? `jvm ${jvms++}` : `block ${block.address}`;
    const area = areaAt(scene, block.address);
    const name = block.name || word('block.mixed');
    const count = block.members > 1 && !block.isJvms ? ` ×${block.members}` : '';
    const look = { block: true, [area.role]: true, jvm: block.isJvms, garbage: block.isGarbage, sparse: block.bytes < block.span / 2 };
    // A speck of garbage is no different from the garbage around it, which has no record.
    const isSeen = (/** @type {Box} */ box) => box.h >= 3 && (box.w > 3 || !block.isGarbage || area.hasHoles);
    return boxesOf(cells, block.address, block.span).filter(isSeen).map((box, i) => ({
      key: `${key} ${i}`,
      class: classes({ ...look, [block.mark]: block.mark && !block.isJvms }),
      box,
      title: block.isJvms ? word('block.jvm', { size: size(block.bytes) }) : `${name}${count}, ${size(block.bytes)}`,
      texts: box.h < 1.1 * unit ? [] : fitting([[`${name}${count}`, size(block.bytes)], [`${name}${count}`], [name]], box.w - 6, 0.78 * unit),
    }));
  });
}

/**
 * @param {Scene} scene
 * @param {Cell[]} cells
 * @param {number} unit
 * @returns {Shape[]}
 */
export function cardShapes(scene, cells, unit) {
  const side = 0.6 * unit;
  return scene.cards.map((card) => ({ card, box: boxesOf(cells, card.address, 1)[0] })).filter(({ box }) => box.h >= 3).map(({ card, box }) => ({
    key: `card ${card.address}`,
    class: card.isRemembered ? 'dirty remembered' : 'dirty',
    box: { x: box.x - side / 2 + 1, y: box.y + box.h - side / 2, w: side, h: side },
  }));
}
