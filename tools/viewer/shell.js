// The head of every page: its title, and the switches for language and theme.
import { h } from './dom.js';
import { icon } from './icons.js';
import { read, setChinese, word } from './words.js';

const darkSystem = matchMedia('(prefers-color-scheme: dark)');
const setDark = (/** @type {boolean} */ isDark) => (document.documentElement.dataset.theme = isDark ? 'dark' : 'light');

/**
 * Builds the page now, and again whenever its language or theme changes.
 * @param {(rebuild: () => void) => void} build
 */
export function keepBuilt(build) {
  const rebuild = () => build(rebuild);
  darkSystem.addEventListener('change', () => {
    setDark(darkSystem.matches);
    rebuild();
  });
  setDark(darkSystem.matches);
  rebuild();
}

/**
 * @param {string} label
 * @param {string} name of an icon
 * @param {() => unknown} onclick
 */
export const iconButton = (label, name, onclick) => h(`button.icon.${name}`, { title: label, 'aria-label': label, onclick }, icon(name));

/**
 * @param {object} parts
 * @param {import('./words.js').Text} parts.title
 * @param {() => void} parts.rebuild
 * @param {import('./dom.js').Child} [parts.before]
 * @param {import('./dom.js').Child} [parts.subtitle]
 * @param {import('./dom.js').Child[]} [parts.tools]
 */
export function header({ title, rebuild, before, subtitle, tools = [] }) {
  const then = (/** @type {() => unknown} */ change) => () => {
    change();
    rebuild();
  };
  document.title = `${read(title)} · gcsim`;
  return h('header', {}, before,
    h('div.titles', {}, h('h1', { title: read(title) }, read(title)), subtitle),
    h('div.tools', {}, ...tools,
      h('button.language', { onclick: then(() => setChinese()) }, word('other_language')),
      iconButton(word('theme'), 'theme', then(() => setDark(document.documentElement.dataset.theme !== 'dark')))));
}

/** @param {...Node} parts */
export function setBody(...parts) {
  document.querySelector('.page')?.remove();
  document.body.prepend(h('div.page', {}, ...parts));
}
