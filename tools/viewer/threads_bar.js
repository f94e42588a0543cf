// The strip of threads in a lesson, which follows the present moment.
import { fill, h } from './dom.js';
import { lastIndexWhere } from './scene.js';
import { threadStrip, threadsLegend } from './threads.js';
import { duration, word } from './words.js';

/** @typedef {import('./lesson.js').Lesson} Lesson */
/** @typedef {import('./lesson.js').Pane} Pane */
/** @typedef {import('./timeline.js').Timeline} Timeline */

const pausesInView = 16;

/**
 * A long run is shown a few pauses at a time.
 * @param {Timeline} timeline
 * @param {number} time
 */
function pausesAround({ pauses, start, end }, time) {
  if (pauses.length <= 2 * pausesInView) return [start, end];
  const latest = Math.max(0, lastIndexWhere(pauses, (pause) => pause.start <= time));
  const first = latest - (latest % pausesInView);
  return [first === 0 ? start : pauses[first - 1].start, pauses[first + pausesInView + 1]?.start ?? end];
}

/**
 * While a concurrent cycle runs that would be a sliver, the strip closes in on it.
 * @param {Timeline} timeline
 * @param {number} time
 */
function windowAround(timeline, time) {
  const [from, to] = pausesAround(timeline, time);
  const [start, end] = [...timeline.cycles.values()].find((cycle) => cycle[0] <= time && time <= cycle[1]) ?? [from, to];
  const length = end - start;
  return length > 0 && length < (to - from) / 10 ? [start - length / 2, end + length / 2] : [from, to];
}

/**
 * @param {Lesson} lesson
 * @returns {Pane}
 */
export function threadsBar({ timeline, player, film, quiz }) {
  const strip = threadStrip(timeline, (time, pause) => player.go(pause?.firstStep ?? film.stepAt(time)));
  const extent = h('span.extent');
  return {
    element: h('section.threads-bar', {},
      h('div.lanes', {}, h('span', {}, word('threads.program')), h('span', {}, word('threads.gc', { count: timeline.threads }))),
      strip.element, extent, threadsLegend()),
    show({ time }) {
      const [from, to] = windowAround(timeline, time);
      fill(extent, `↔ ${duration(to - from)}`);
      strip.draw([from, to], time, quiz.isOn);
    },
  };
}
