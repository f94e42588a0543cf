// The foot of a lesson: the buttons and the scrubber.
import { fill, h } from './dom.js';
import { icon } from './icons.js';
import { depthNames } from './player.js';
import { iconButton } from './shell.js';
import { uptime, word } from './words.js';

/** @typedef {import('./lesson.js').Lesson} Lesson */
/** @typedef {import('./lesson.js').Pane} Pane */

const speeds = [0.5, 1, 2, 4, 16];

/**
 * @param {Lesson} lesson
 * @returns {Pane}
 */
export function controls(lesson) {
  const { player } = lesson;
  const play = iconButton(word('play'), 'play', () => player.toggle());
  const scrubber = /** @type {HTMLInputElement} */ (h('input', {
    type: 'range', min: 0, max: player.last, 'aria-label': word('scrub'), oninput: () => player.go(scrubber.valueAsNumber),
  }));
  const position = h('output');
  const depths = depthNames.map((name, depth) => h('button', { onclick: () => player.setDepth(depth) }, word(`depth.${name}`)));
  const speed = /** @type {HTMLSelectElement} */ (h('select', {
    'aria-label': word('speed'),
    title: word('speed'),
    onchange() {
      player.setSpeed(Number(speed.value));
      speed.blur();
    },
  }, ...speeds.map((value) => h('option', { value }, `${value}×`))));
  return {
    element: h('footer', {},
      h('div.transport', {},
        iconButton(word('earlier'), 'earlier', () => lesson.toCollection(-1)),
        iconButton(word('back'), 'back', () => player.step(-1)),
        iconButton(word('forward'), 'forward', () => lesson.forward()),
        iconButton(word('later'), 'later', () => lesson.toCollection(1)), play, speed),
      h('div.scrubber', {}, scrubber, position),
      h('div.segments.depths', { role: 'group', 'aria-label': word('depth') }, ...depths)),
    show({ at, time }) {
      scrubber.value = String(at);
      speed.value = String(player.speed);
      fill(position, h('b', {}, `${at + 1} / ${player.last + 1}`), h('span', {}, uptime(time)));
      // A button whose content is replaced between press and release misses the click.
      if (play.getAttribute('aria-pressed') !== String(player.isPlaying)) fill(play, icon(player.isPlaying ? 'pause' : 'play'));
      play.setAttribute('aria-pressed', String(player.isPlaying));
      depths.forEach((button, depth) => button.setAttribute('aria-pressed', String(depth === player.depth)));
    },
  };
}
