import { classes, fill, h } from './dom.js';
import { size, word } from './words.js';

/** @typedef {import('./scene.js').Scene} Scene */

const oldestAge = 15;

/** @param {NonNullable<Scene['ages']>} ages */
function ageHistogram({ threshold, target, bytes }) {
  const tallest = Math.max(1, target, ...bytes);
  const column = (/** @type {number} */ age) => h('div', {
    class: classes({ due: age >= threshold, threshold: age === Math.max(threshold, 1) }),
    title: word('ages.column', { age, size: size(bytes[age] ?? 0) }),
  }, h('i', { style: `height:${bytes[age] ? Math.max(6, (100 * bytes[age]) / tallest) : 0}%` }), h('span', {}, age % 2 === 1 && String(age)));
  return h('div.ages', {},
    h('h2', {}, word('ages'), h('span', {}, word('ages.threshold', { threshold }))),
    h('div.histogram', { role: 'img', 'aria-label': word('ages') }, ...Array.from({ length: oldestAge }, (_, i) => column(i + 1))));
}

/** @param {Scene['metaspace']} metaspace */
function metaspaceBar({ used, committed, mark }) {
  const width = (/** @type {number} */ bytes) => ({ style: `width:${(100 * bytes) / Math.max(mark, committed, 1)}%` });
  return h('div.metaspace', {},
    h('h2', {}, word('metaspace'), h('span', {}, word('metaspace.figures', { used: size(used), mark: size(mark) }))),
    h('div.meter', {}, h('i.committed', width(committed)), h('i', width(used))));
}

/**
 * The survivors' ages, and Metaspace.
 * @returns {import('./lesson.js').Pane}
 */
export function gaugesPane() {
  const element = h('section.card.gauges');
  return { element, show: ({ scene }) => void fill(element, scene.ages && ageHistogram(scene.ages), metaspaceBar(scene.metaspace)) };
}
