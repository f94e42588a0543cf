// Builds elements. Text goes in only as text, never as markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @param {string} selector a tag with its classes, such as 'button.quiet'
 * @param {Record<string, string | number | boolean | ((event: any) => unknown)>} attributes and `on…` handlers
 * @param {...Child} children
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag);
  if (classes.length > 0) element.className = classes.join(' ');
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice('on'.length), value);
    else element.setAttribute(name, String(value));
  }
  return fill(element, ...children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {...Element} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return fill(element, ...children);
}

/**
 * A sentence, with what stands in `backticks` set as code.
 * @param {string} sentence
 */
export const prose = (sentence) => sentence.split(/`([^`]*)`/).map((part, i) => (i % 2 ? h('code', {}, part) : part));

/**
 * Flags as code, with no line break inside one.
 * @param {string} text
 */
export const flagList = (text) => h('code.flags', {}, ...text.split(/( )/).map((flag) => (flag === ' ' ? flag : h('span', {}, flag))));

/** @param {Record<string, unknown>} flags class names, each with whether it applies */
export const classes = (flags) => Object.keys(flags).filter((name) => flags[name]).join(' ');

/**
 * Scrolls a pane, and never the page, by whole lines so that the child is in view.
 * @param {HTMLElement} pane
 * @param {HTMLElement} child
 */
export function bringIntoView(pane, child) {
  const { lineHeight, paddingTop } = getComputedStyle(pane);
  const line = parseFloat(lineHeight);
  const top = child.offsetTop - parseFloat(paddingTop) - Math.max(0, (pane.clientHeight - child.offsetHeight) * 0.45);
  pane.scrollTop = Math.round(top / line) * line;
}

/** @param {string} name of a custom property */
export const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

export const rem = () => parseFloat(getComputedStyle(document.documentElement).fontSize);

/**
 * Elements that keep their identity from one step to the next, so that CSS can move them.
 * @template {{key: string}} Item
 * @template {Element} E
 */
export class Layer {
  /** @type {Map<string, {element: E, state: string}>} */
  #shown = new Map();

  /**
   * @param {Element} parent
   * @param {(item: Item) => E} create
   * @param {(element: E, item: Item) => void} update
   */
  constructor(parent, create, update) {
    this.parent = parent;
    this.create = create;
    this.update = update;
  }

  /** @param {Item[]} items */
  show(items) {
    const former = this.#shown;
    this.#shown = new Map();
    for (const item of items) {
      const entry = former.get(item.key) ?? { element: this.parent.appendChild(this.create(item)), state: '' };
      const state = JSON.stringify(item);
      if (state !== entry.state) this.update(entry.element, item);
      entry.state = state;
      former.delete(item.key);
      this.#shown.set(item.key, entry);
    }
    for (const { element } of former.values()) element.remove();
  }
}
