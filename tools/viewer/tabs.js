import { h } from './dom.js';
import { word } from './words.js';

/** @typedef {import('./lesson.js').Pane} Pane */

/**
 * Several panes in one place, of which only the chosen one is drawn.
 * @param {import('./lesson.js').Lesson} lesson
 * @param {Record<string, Pane>} panes
 * @returns {Pane}
 */
export function tabs(lesson, panes) {
  const entries = Object.entries(panes).map(([name, pane]) => {
    const onclick = () => {
      lesson.tab = name;
      lesson.show();
    };
    pane.element.setAttribute('role', 'tabpanel');
    return { name, pane, button: h('button', { role: 'tab', onclick }, word(`tab.${name}`)) };
  });
  return {
    element: h('section.card.details', {},
      h('div.tabs', { role: 'tablist' }, ...entries.map((entry) => entry.button)), ...entries.map((entry) => entry.pane.element)),
    show(frame) {
      for (const { name, pane, button } of entries) {
        button.setAttribute('aria-selected', String(name === lesson.tab));
        pane.element.hidden = name !== lesson.tab;
      }
      panes[lesson.tab].show(frame);
    },
    destroy: () => entries.forEach((entry) => entry.pane.destroy?.()),
  };
}
