// The heap at one step. sim/view/scene.h writes the tables whose columns are named here.
import { read } from './words.js';

/** @typedef {import('./words.js').Text} Text */
/** @typedef {Record<string, number[][]>} Changes */
/** @typedef {Record<string, Map<number, number[]>>} Tables */
/** @typedef {ReturnType<typeof sceneOf>} Scene */
/** @typedef {Scene['areas'][number]} Area */
/** @typedef {Scene['objects'][number]} HeapObject */

export const roles = ['eden', 'survivor', 'to', 'old', 'humongous', 'archive', 'free', 'plain'];
const marks = ['', 'white', 'grey', 'black'];
const lives = ['alive', 'weak', 'garbage', 'lost'];
const levels = ['objects', 'areas', 'totals'];
const tableNames = ['areas', 'objects', 'blocks', 'roots', 'cards', 'forwards', 'gauges'];

/** @returns {Tables} */
export const emptyTables = () => Object.fromEntries(tableNames.map((name) => [name, new Map()]));

/**
 * @param {Tables} tables
 * @param {Changes} changes
 */
export function applyChanges(tables, changes) {
  for (const name in changes) {
    for (const row of changes[name]) {
      if (row.length === 1) tables[name].delete(row[0]);
      else tables[name].set(row[0], row);
    }
  }
}

/**
 * @param {Tables} tables
 * @param {Text[]} labels
 */
export function sceneOf(tables, labels) {
  const rows = (/** @type {string} */ name) => [...tables[name].values()].sort((a, b) => a[0] - b[0]);
  const label = (/** @type {number} */ index) => read(labels[index]);
  const [[, level, isGrid], [, used, committed, mark], ages] = rows('gauges');
  return {
    level: levels[level],
    isGrid: isGrid === 1,
    metaspace: { used, committed, mark },
    ages: ages && { threshold: ages[1], target: ages[2], bytes: ages.slice(3) },
    areas: rows('areas').map(([bottom, role, name, filled, capacity, live, markTop, chosen, holes, remembered]) => ({
      bottom, role: roles[role], name: label(name), used: filled, capacity, live, markTop, remembered,
      isChosen: chosen === 1, hasHoles: holes === 1,
    })),
    objects: rows('objects').map(([serial, address, size, name, type, age, colour, life, path, count, ...references]) => ({
      serial, address, size, name: label(name), type: label(type), age, mark: marks[colour], life: lives[life],
      path: label(path), count,
      references: references.map((target) => ({ serial: Math.abs(target), isWeak: target < 0 })),
    })),
    blocks: rows('blocks').map(([address, span, bytes, members, name, jvm, colour, garbage]) => ({
      address, span, bytes, members, name: label(name), isJvms: jvm === 1, mark: marks[colour], isGarbage: garbage === 1,
    })),
    roots: rows('roots').map(([index, name, serial]) => ({ index, name: label(name), serial, isNull: serial < 0 })),
    cards: rows('cards').map(([address, holder, remembered]) => ({ address, holder, isRemembered: remembered === 1 })),
    forwards: rows('forwards').map(([serial, address, size]) => ({ serial, address, size })),
  };
}

/**
 * The index of the last item that passes, in a list where all that pass come first; or -1.
 * @template T
 * @param {ArrayLike<T>} items
 * @param {(item: T) => boolean} passes
 */
export function lastIndexWhere(items, passes) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/**
 * @param {Scene} scene
 * @param {number} address
 */
export const areaAt = (scene, address) => scene.areas[Math.max(0, lastIndexWhere(scene.areas, (area) => area.bottom <= address))];
