import { bringIntoView, classes, fill, h } from './dom.js';
import { word } from './words.js';

// Laying out more than this would slow a step.
const charactersAround = 3000;
const charactersNew = 70000;

/**
 * As many pieces from the start of the list as the characters allow, and at least one.
 * @template {{text: string}} Piece
 * @param {Piece[]} pieces
 * @param {number} characters
 */
function within(pieces, characters) {
  let total = 0;
  const end = pieces.findIndex((piece) => (total += piece.text.length) > characters);
  return end < 0 ? pieces : pieces.slice(0, end + 1);
}

/**
 * The JVM's log. What the step wrote stands out, and choosing any text goes to the step that wrote it.
 * @param {import('./lesson.js').Lesson} lesson
 * @returns {import('./lesson.js').Pane}
 */
export function logPane({ player, quiz }) {
  const element = h('div.log.code', { tabindex: 0, 'aria-label': word('tab.log') });
  return {
    element,
    show({ log, at }) {
      const isSecret = (/** @type {{at: number}} */ piece) => quiz.isOn && (piece.at > at || (piece.at === at && quiz.isAsking(at)));
      const pieces = log.filter((piece) => !isSecret(piece));
      const past = within(pieces.filter((piece) => piece.at < at && !piece.isNew).reverse(), charactersAround).reverse();
      const fresh = within(pieces.filter((piece) => piece.isNew).reverse(), charactersNew).reverse();
      const future = within(pieces.filter((piece) => piece.at > at), charactersAround);
      const span = (/** @type {typeof log[number]} */ piece) => h('span', {
        class: classes({ current: piece.isNew, future: piece.at > at }),
        'data-step': piece.at + 1,
        onclick: () => getSelection()?.isCollapsed !== false && player.go(piece.at),
      }, piece.text);
      const now = h('span', {}, ...fresh.map(span), h('i.caret'));
      fill(element, ...past.map(span), now, ...future.map(span));
      bringIntoView(element, now);
    },
  };
}
