import { bringIntoView, h } from './dom.js';
import { word } from './words.js';

/**
 * The scenario's text, with the line that is running.
 * @param {string} source
 * @returns {import('./lesson.js').Pane}
 */
export function sourcePane(source) {
  const lines = source.trimEnd().split('\n');
  const firstStep = lines.findIndex((line) => line.startsWith('steps')) + 1;
  const margin = 100;
  const list = h('ol.code', { tabindex: 0, 'aria-label': word('scenario') });
  const item = (/** @type {string} */ text, /** @type {number} */ number) => {
    const indent = text.search(/\S|$/);
    const isProse = /^\s*(#|- say:|(en|zh|title|about):)/.test(text);
    return h(isProse ? 'li.prose' : 'li', { 'data-line': number, style: `--indent:${Math.min(indent, 16)}` }, h('span', {}, text.slice(indent)));
  };
  let shownLine = -1;
  return {
    element: h('section.card.source', {}, h('h2', {}, word('scenario')), list),
    show({ step, at }) {
      const centre = step.line || (at === 0 ? firstStep + 3 : lines.length);
      if (centre !== shownLine) {
        const first = Math.max(0, centre - margin);
        list.replaceChildren(...lines.slice(first, centre + margin).map((text, i) => item(text, first + i + 1)));
        shownLine = centre;
      }
      const current = /** @type {HTMLElement | null} */ (list.querySelector(`[data-line="${centre}"]`));
      current?.classList.toggle('current', step.line > 0);
      if (current) bringIntoView(list, current);
    },
  };
}
