// The heap's use and the pauses along time, drawn by dygraphs.
import { colour, h, rem } from './dom.js';
import { duration, kilobytes, read, size, uptime, word } from './words.js';

/** @typedef {import('./timeline.js').Timeline} Timeline */

const second = 1e9;
const millisecond = 1e6;

/**
 * @param {Timeline} timeline
 * @param {(value: number) => string} format of the y axis
 * @returns {dygraphs.Options}
 */
function sharedOptions({ start, end }, format) {
  return {
    dateWindow: [start / second, end / second],
    includeZero: true,
    legend: 'onmouseover',
    axisLabelFontSize: Math.round(rem() * 0.8),
    axisLineColor: colour('line'),
    gridLineColor: colour('line'),
    rightGap: 0,
    axes: {
      x: { drawGrid: false, pixelsPerLabel: rem() * 5, axisLabelFormatter: (time) => duration(Number(time) * second) },
      y: { axisLabelWidth: rem() * 3.4, pixelsPerLabel: rem() * 1.5, axisLabelFormatter: (value) => (value ? format(Number(value)) : '') },
    },
  };
}

/**
 * @param {HTMLElement} element
 * @param {Timeline} timeline
 * @param {(time: number) => void} onChoose
 * @param {dygraphs.Options} more
 */
export function occupancyChart(element, timeline, onChoose, more = {}) {
  const { samples } = timeline;
  return new Dygraph(element, samples.map(([time, used, capacity]) => [time / second, used, capacity]), {
    ...sharedOptions(timeline, size),
    labels: ['time', 'used', 'capacity'],
    labelsKMG2: true,
    series: {
      used: { color: colour('old'), fillGraph: true, strokeWidth: samples.length > 1000 ? 1 : 2 },
      capacity: { color: colour('muted'), stepPlot: true, strokePattern: [4, 4] },
    },
    legendFormatter: ({ x, series }) => (x === undefined ? '' :
      word('chart.occupancy', { time: uptime(x * second), used: kilobytes(series[0].y), capacity: kilobytes(series[1].y) })),
    clickCallback: (_event, time) => onChoose(Math.round(time * second)),
    ...more,
  });
}

/** @param {{drawingContext: CanvasRenderingContext2D, dygraph: Dygraph, color: string, points: {canvasx: number, canvasy: number}[]}} plot */
function drawBars({ drawingContext, dygraph, color, points }) {
  const floor = dygraph.toDomYCoord(0) ?? 0;
  const width = points.length > 100 ? 1 : 5;
  drawingContext.fillStyle = color;
  for (const { canvasx, canvasy } of points) drawingContext.fillRect(canvasx - width / 2, floor, width, Math.min(canvasy - floor, -2));
}

/**
 * @param {HTMLElement} element
 * @param {Timeline} timeline
 * @param {(pause: import('./timeline.js').Pause) => void} onChoose
 * @param {dygraphs.Options} more
 */
export function pauseChart(element, timeline, onChoose, more = {}) {
  const { pauses } = timeline;
  const pauseAt = (/** @type {number | undefined} */ time) => pauses.find((pause) => pause.start / second === time);
  const rows = pauses.map((pause) => [pause.start / second, pause.duration / millisecond]);
  return new Dygraph(element, rows.length > 0 ? rows : [[0, NaN]], {
    ...sharedOptions(timeline, (value) => duration(value * millisecond)),
    labels: ['time', 'pause'],
    colors: [colour('stopped')],
    plotter: drawBars,
    legendFormatter({ x }) {
      const pause = pauseAt(x);
      return pause ? word('chart.pause', { id: pause.id, title: read(pause.title), time: duration(pause.duration) }) : '';
    },
    clickCallback(_event, time) {
      const pause = pauseAt(time);
      if (pause) onChoose(pause);
    },
    ...more,
  });
}

/**
 * A chart with a line at the present moment. It is drawn when it is first seen.
 * @param {(element: HTMLElement) => Dygraph} create
 * @returns {import('./lesson.js').Pane}
 */
export function chartPane(create) {
  const [plot, cursor] = [h('div.plot'), h('div.cursor')];
  /** @type {Dygraph | undefined} */
  let chart;
  let now = 0;
  const placeCursor = (/** @type {Readonly<Dygraph>} */ drawn) => {
    const [from, to] = drawn.xAxisRange();
    cursor.hidden = now < from || now > to;
    cursor.style.left = `${drawn.toDomXCoord(now)}px`;
  };
  return {
    element: h('div.chart', {}, h('div.frame', {}, plot, cursor)),
    show({ time }) {
      now = time / second;
      if (!chart) {
        chart = create(plot);
        chart.updateOptions({ drawCallback: placeCursor }, true);
      }
      chart.resize();
      placeCursor(chart);
    },
    destroy: () => chart?.destroy(),
  };
}
