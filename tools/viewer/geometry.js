// Where the spaces or regions lie in the picture, and so where any range of addresses does.
import { lastIndexWhere } from './scene.js';

/** @typedef {import('./scene.js').Area} Area */
/** @typedef {{x: number, y: number, w: number, h: number}} Box */
/** @typedef {Box & {area: Area, from: number, to: number, body: Box, zoom: number, isBelow: boolean}} Cell An area, or the part of it in one row. */
/** @typedef {{cells: Cell[], shelf: Box}} Plan The shelf is the room for objects that are too small for their labels. */

const youngRoles = ['eden', 'survivor', 'to'];
const capacityOf = (/** @type {Area[]} */ areas) => areas.reduce((sum, area) => sum + area.capacity, 0);

/**
 * The young spaces above the old, at one scale unless that leaves a row too small to read.
 * @param {Area[]} areas
 * @param {Box} box
 * @param {number} unit the size of text
 * @param {boolean} hasShelf
 * @returns {Plan}
 */
export function planBars(areas, box, unit, hasShelf) {
  const rows = [true, false].map((isYoung) => areas.filter((area) => youngRoles.includes(area.role) === isYoung)).filter((row) => row.length);
  const [gap, label, narrowest] = [0.35 * unit, 1.45 * unit, 2.4 * unit];
  const height = Math.min(box.h * (hasShelf ? 0.19 : 0.3) * (rows.length === 1 ? 1.5 : 1), 7 * unit);
  const largest = Math.max(...rows.map(capacityOf));
  const scale = (box.w - gap * (Math.max(...rows.map((row) => row.length)) - 1)) / largest;
  const cells = rows.flatMap((row, index) => {
    const zoom = Math.max(1, Math.floor(largest / capacityOf(row) + 0.02));
    const widths = row.map((area) => Math.max(narrowest, area.capacity * scale * zoom));
    const excess = widths.reduce((sum, width) => sum + width + gap, -gap) - box.w;
    if (excess > 0) widths[widths.indexOf(Math.max(...widths))] -= excess;
    const isBelow = index === 1 && hasShelf;
    const y = isBelow ? box.y + box.h - label - height : box.y + label + index * (height + label + unit);
    let x = box.x;
    return row.map((area, i) => {
      const cell = { x, y, w: widths[i], h: height };
      x += widths[i] + gap;
      const body = { x: cell.x + 2, y: y + 3, w: cell.w - 4, h: height - 6 };
      return { ...cell, body, area, from: area.bottom, to: area.bottom + area.capacity, zoom, isBelow };
    });
  });
  const edge = label + height + 1.1 * unit;
  return { cells: cells.sort((a, b) => a.from - b.from), shelf: { ...box, y: box.y + edge, h: box.h - edge * rows.length } };
}

/**
 * Regions or pages in reading order. A large page spans several cells' width.
 * @param {Area[]} areas
 * @param {Box} box
 * @param {number} unit
 * @param {boolean} hasShelf
 * @returns {Plan}
 */
export function planGrid(areas, box, unit, hasShelf) {
  const grain = areas.reduce((least, area) => Math.min(least, area.capacity), Infinity);
  const count = Math.ceil(capacityOf(areas) / grain);
  const room = box.h * (hasShelf ? 0.64 : 1);
  const rows = Math.max(1, Math.round(Math.sqrt((count * room * (count > 200 ? 1 : 1.5)) / box.w)));
  const columns = Math.ceil(count / rows);
  const [width, height] = [box.w / columns, Math.min(room / Math.ceil(count / columns), 6 * unit)];
  const gap = Math.min(4, height / 7);
  const head = height >= 2.3 * unit ? 1.1 * unit : height >= 1.5 * unit ? 0.95 * unit : height;

  /** @type {Cell[]} */
  const cells = [];
  let slot = 0;
  for (const area of areas) {
    for (let from = area.bottom, end = from + area.capacity; from < end;) {
      const span = Math.min(Math.ceil((end - from) / grain), columns - (slot % columns));
      const cell = { x: box.x + (slot % columns) * width, y: box.y + Math.floor(slot / columns) * height, w: span * width - gap, h: height - gap };
      const body = { x: cell.x + 1, y: cell.y + head, w: cell.w - 2, h: cell.h - head - 2 };
      cells.push({ ...cell, body, area, from, to: Math.min(end, from + span * grain), zoom: 1, isBelow: false });
      from += span * grain;
      slot += span;
    }
  }
  const used = Math.ceil(slot / columns) * height + 0.9 * unit;
  return { cells, shelf: { ...box, y: box.y + used, h: box.h - used } };
}

/**
 * The boxes of a range of addresses: one for each row of cells that it reaches into.
 * @param {Cell[]} cells
 * @param {number} address
 * @param {number} size
 * @returns {Box[]}
 */
export function boxesOf(cells, address, size) {
  /** @type {Box[]} */
  const boxes = [];
  const first = Math.max(0, lastIndexWhere(cells, (cell) => cell.from <= address));
  for (let i = first; i === first || (i < cells.length && cells[i].from < address + size); i++) {
    const { from, to, body } = cells[i];
    const x = (/** @type {number} */ at) => body.x + (body.w * (Math.min(Math.max(at, from), to) - from)) / (to - from);
    const last = boxes.at(-1);
    if (last?.y === body.y) last.w = x(address + size) - last.x;
    else boxes.push({ x: Math.min(x(address), body.x + body.w - 3), y: body.y, w: Math.max(3, x(address + size) - x(address) - 1), h: body.h });
  }
  return boxes;
}
