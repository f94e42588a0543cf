// The picture of the heap.
import { Layer, fill, h, rem, svg } from './dom.js';
import { figuresOf } from './figures.js';
import { planBars, planGrid } from './geometry.js';
import { areaShapes, blockShapes, cardShapes } from './ground.js';
import { legendOf } from './legend.js';
import { widthOf } from './shelf.js';
import { kilobytes, word } from './words.js';

/** @typedef {import('./ground.js').Shape} Shape */

// So many regions are too small for more than a colour.
const crowd = 300;

/**
 * @param {HTMLElement} element
 * @param {Shape} shape
 */
function updateShape(element, { box, class: look, texts = [], title = '', fill: share = 0 }) {
  element.className = `shape ${look}`;
  element.title = title;
  const [x, y, w, height] = [box.x, box.y, box.w, box.h].map((length) => length.toFixed(1));
  element.style.cssText = `left:${x}px;top:${y}px;width:${w}px;height:${height}px;--fill:${(100 * share).toFixed(1)}%`;
  fill(element, texts[0] && h('b', {}, texts[0]), texts[1] && h('span', {}, texts[1]));
}

/**
 * @param {SVGElement} element
 * @param {import('./figures.js').Line} line
 */
function updateLine(element, line) {
  element.setAttribute('class', line.class);
  element.setAttribute('d', line.d);
}

/** @param {string} id */
const arrowhead = (id) => svg('marker',
  { id, viewBox: '0 0 10 10', refX: '9', refY: '5', markerWidth: '9', markerHeight: '9', markerUnits: 'userSpaceOnUse', orient: 'auto' },
  svg('path', { d: 'M0 0.5L10 5L0 9.5z' }));

/**
 * @param {import('./lesson.js').Lesson} lesson
 * @returns {import('./lesson.js').Pane}
 */
export function heapPane(lesson) {
  const wires = svg('svg', { class: 'wires', 'aria-hidden': 'true' }, svg('defs', {}, arrowhead('head'), arrowhead('hot-head')));
  const stage = h('div.stage', {}, wires);
  const [state, figures, remark, legend] = [h('span'), h('span.figures'), h('span.remark'), h('div.legend')];
  const createShape = (/** @type {Shape} */ { key, serial }) =>
    h(key.startsWith('object') ? 'button' : 'div', serial ? { onclick: () => lesson.choose(serial) } : {});
  const shapes = new Layer(stage, createShape, updateShape);
  const lines = new Layer(wires, () => svg('path'), updateLine);

  return {
    element: h('section.card.heap', { 'aria-label': word('heap') }, h('div.head', {}, state, figures, remark), stage, legend),
    show(frame) {
      const { scene, former, step } = frame;
      state.className = `state ${frame.state}`;
      fill(state, word(`state.${frame.state}`));
      fill(figures, word('heap.figures', { used: kilobytes(step.used), capacity: kilobytes(step.capacity) }));
      fill(legend, ...legendOf(scene));

      const unit = rem();
      const hasShelf = scene.level === 'objects' && lesson.index.lives.length > 0 && (scene.areas.length <= crowd || scene.objects.length > 0);
      const top = scene.level === 'objects' ? 2.3 * unit : 0.2 * unit;
      const box = { x: 0, y: top, w: stage.clientWidth, h: stage.clientHeight - top };
      const plan = (scene.isGrid ? planGrid : planBars)(scene.areas, box, unit, hasShelf);
      const caption = { x: 0, y: 0.15 * unit, w: widthOf(word('roots'), 0.88 * unit) + 0.6 * unit, h: 1.45 * unit };
      const drawn = figuresOf(frame, plan, { ...caption, x: caption.w, w: box.w - caption.w }, lesson.chosen, unit);

      stage.classList.toggle('crowded', plan.cells.length > crowd);
      shapes.show([
        ...areaShapes(scene, former, plan.cells, unit), ...blockShapes(scene, plan.cells, unit), ...drawn.shapes,
        ...cardShapes(scene, plan.cells, unit),
        ...(scene.level === 'objects' ? [{ key: 'roots', class: 'label', box: caption, texts: [word('roots')] }] : [])]);
      lines.show(drawn.lines);

      fill(remark, scene.level !== 'objects' ? word(`level.${scene.level}`) : drawn.unlabelled > 0 && word('unlabelled', { count: drawn.unlabelled }));
    },
  };
}
