// The keyboard and a presenter's remote, and the dialog that lists them.
import { flagList, h, prose } from './dom.js';
import { iconButton } from './shell.js';
import { read, word } from './words.js';

/** @typedef {import('./lesson.js').Lesson} Lesson */

/** @type {{name: string, keys: Record<string, string>, act: (lesson: Lesson) => unknown}[]} */
const bindings = [
  { name: 'forward', keys: { ' ': 'Space', ArrowRight: '→', PageDown: 'PageDown' }, act: (lesson) => lesson.forward() },
  { name: 'back', keys: { ArrowLeft: '←', PageUp: 'PageUp' }, act: ({ player }) => player.step(-1) },
  { name: 'later', keys: { n: 'N' }, act: (lesson) => lesson.toCollection(1) },
  { name: 'earlier', keys: { b: 'B' }, act: (lesson) => lesson.toCollection(-1) },
  { name: 'finer', keys: { ArrowDown: '↓' }, act: ({ player }) => player.setDepth(player.depth + 1) },
  { name: 'coarser', keys: { ArrowUp: '↑' }, act: ({ player }) => player.setDepth(player.depth - 1) },
  { name: 'first', keys: { Home: 'Home' }, act: ({ player }) => player.go(0) },
  { name: 'last', keys: { End: 'End' }, act: ({ player }) => player.go(player.last) },
  { name: 'play', keys: { p: 'P' }, act: ({ player }) => player.toggle() },
  { name: 'predicting', keys: { q: 'Q' }, act: (lesson) => lesson.togglePredicting() },
  { name: 'unchoose', keys: { Escape: 'Esc' }, act: (lesson) => lesson.choose(0) },
  { name: 'help', keys: { '?': '?' }, act: () => document.querySelector('dialog')?.showModal() },
];

/** @param {KeyboardEvent} event */
function bindingOf(event) {
  const isTaken = event.target instanceof HTMLSelectElement && !event.key.startsWith('Page');
  if (isTaken || event.ctrlKey || event.metaKey || event.altKey || document.querySelector('dialog[open]')) return undefined;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  return bindings.find((binding) => key in binding.keys);
}

/** @param {Lesson} lesson */
export function listenToKeys(lesson) {
  addEventListener('keydown', (event) => {
    const binding = bindingOf(event);
    if (!binding) return;
    event.preventDefault();
    binding.act(lesson);
  });
  // Space must not also press the button that was clicked last.
  addEventListener('keyup', (event) => bindingOf(event) && event.preventDefault());
}

/** @param {import('./film.js').LessonIndex} index */
export function helpDialog(index) {
  const rows = bindings.map(({ name, keys }) => h('div', {},
    h('dt', {}, ...Object.values(keys).map((key) => h('kbd', {}, key))), h('dd', {}, word(name))));
  const omissions = index.omissions.map((text) => h('li', {}, ...prose(read(text))));
  const dialog = /** @type {HTMLDialogElement} */ (h('dialog', { 'aria-label': word('help') },
    iconButton(word('close'), 'close', () => dialog.close()),
    h('h2', {}, word('keys')), h('dl', {}, ...rows), h('p', {}, ...prose(word('hints'))),
    index.flags && h('h2', {}, word('flags')), index.flags && h('p', {}, flagList(index.flags)),
    h('h2', {}, word('omitted')), omissions.length > 0 ? h('ul.omissions', {}, ...omissions) : h('p', {}, word('omitted.nothing'))));
  return dialog;
}
