import { bringIntoView, h } from './dom.js';
import { lastIndexWhere } from './scene.js';
import { language, word } from './words.js';

const linesAround = 100;

/**
 * The lines with their numbers, without the texts in the language that is not being read.
 * @param {string} source
 */
function linesOf(source) {
  const hidden = language() === 'en' ? 'zh' : /^\s*zh:/m.test(source) ? 'en' : '';
  /** @type {{language: string, indent: number} | undefined} */
  let passage;
  return source.trimEnd().split('\n').flatMap((line, i) => {
    const indent = line.search(/\S|$/);
    const text = line.slice(indent);
    if (passage && indent <= passage.indent) passage = undefined;
    if (/^(en|zh):/.test(text)) passage = { language: text.slice(0, 2), indent };
    const isProse = passage !== undefined || /^(#|- say:|title:|about:)/.test(text);
    return passage?.language === hidden ? [] : [{ number: i + 1, indent, text, isProse }];
  });
}

/**
 * The scenario's text, with the line that is running.
 * @param {string} source
 * @returns {import('./lesson.js').Pane}
 */
export function sourcePane(source) {
  const lines = linesOf(source);
  const opening = Math.min(lines.findIndex((line) => line.text.startsWith('steps')) + 3, lines.length - 1);
  const list = h('ol.code', { tabindex: 0, 'aria-label': word('scenario') });
  const item = (/** @type {typeof lines[number]} */ { number, indent, text, isProse }) =>
    h(isProse ? 'li.prose' : 'li', { 'data-line': number, style: `--indent:${Math.min(indent, 16)}` }, h('span', {}, text));
  let shown = -1;
  return {
    element: h('section.card.source', {}, h('h2', {}, word('scenario')), list),
    show({ step, at }) {
      const centre = Math.max(0, step.line ? lastIndexWhere(lines, (line) => line.number <= step.line) : at === 0 ? opening : lines.length - 1);
      const first = Math.max(0, centre - linesAround);
      if (centre !== shown) list.replaceChildren(...lines.slice(first, centre + linesAround).map(item));
      shown = centre;
      const current = /** @type {HTMLElement} */ (list.children[centre - first]);
      current.classList.toggle('current', step.line > 0);
      if (!current.className) current.removeAttribute('class');
      bringIntoView(list, current);
    },
  };
}
