// The program's thread above the collector's, along time. A pause is a gap above and as many bars below as it has threads.
import { colour, h } from './dom.js';
import { duration, read, word } from './words.js';

/** @typedef {import('./timeline.js').Timeline} Timeline */

const mostLanes = 4;
const reach = 5;

export const threadsLegend = () => h('div.legend', {},
  ...['stopped', 'concurrent'].map((name) => h('span', {}, h(`i.swatch.${name}`), word(`threads.${name}`))));

/**
 * @param {Timeline} timeline
 * @param {(time: number, pause?: import('./timeline.js').Pause) => void} onChoose
 */
export function threadStrip(timeline, onChoose) {
  let [from, to] = [0, timeline.end];
  const canvas = /** @type {HTMLCanvasElement} */ (h('canvas.threads', { role: 'img', 'aria-label': word('threads') }));
  const timeAt = (/** @type {number} */ x) => from + (x / canvas.clientWidth) * (to - from);
  const isNear = (/** @type {number} */ x) => (/** @type {{start: number, duration: number}} */ span) =>
    span.start <= timeAt(x + reach) && span.start + span.duration >= timeAt(x - reach);

  canvas.onclick = ({ offsetX }) => onChoose(timeAt(offsetX), timeline.pauses.find(isNear(offsetX)));
  canvas.onmousemove = ({ offsetX }) => {
    const span = timeline.pauses.find(isNear(offsetX)) ?? timeline.phases.find(isNear(offsetX));
    canvas.title = span ? word('threads.span', { title: read(span.title), time: duration(span.duration), threads: span.threads }) : '';
  };

  /**
   * @param {number[]} window from and to
   * @param {number} [now]
   */
  function draw(window, now, hidesFuture = false) {
    [from, to] = window;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((length) => Math.round(length * devicePixelRatio));
    Object.assign(canvas, { width, height });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    const x = (/** @type {number} */ time) => ((time - from) / (to - from)) * width;
    const [programHeight, gcTop] = [Math.round(height * 0.3), Math.round(height * 0.42)];
    const pitch = Math.floor((height - gcTop) / Math.max(2, Math.min(timeline.threads, mostLanes)));

    pen.fillStyle = colour('line');
    for (let lane = 0; lane < Math.min(timeline.threads, mostLanes); lane++) pen.fillRect(0, gcTop + lane * pitch, width, pitch - 1);
    pen.fillStyle = colour('program');
    pen.fillRect(0, 0, x(timeline.end), programHeight);
    for (const spans of [timeline.phases, timeline.pauses]) {
      pen.fillStyle = colour(spans === timeline.pauses ? 'stopped' : 'concurrent');
      // In a crowd, a least width would make short pauses look like all the time there is.
      const visible = spans.filter((span) => span.start <= to && span.start + span.duration >= from);
      const least = visible.length < width / 8 ? 2 * devicePixelRatio : 0;
      for (const span of visible) {
        const [left, length] = [x(span.start), Math.max(least, x(span.start + span.duration) - x(span.start))];
        if (spans === timeline.pauses) pen.clearRect(left, 0, length, height);
        for (let lane = 0; lane < Math.min(span.threads, mostLanes); lane++) pen.fillRect(left, gcTop + lane * pitch, length, pitch - 1);
      }
    }
    if (now === undefined) return;
    if (hidesFuture) pen.clearRect(x(now), 0, width, height);
    pen.fillStyle = colour('ink');
    pen.fillRect(Math.min(Math.max(x(now) - devicePixelRatio, 0), width - 2 * devicePixelRatio), 0, 2 * devicePixelRatio, height);
  }
  return { element: canvas, draw };
}
