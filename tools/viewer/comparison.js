// The variants of `gcsim compare`, one under another on one time axis.
import { occupancyChart, pauseChart } from './charts.js';
import { h } from './dom.js';
import { header, keepBuilt, setBody } from './shell.js';
import { threadStrip, threadsLegend } from './threads.js';
import { timelineOf } from './timeline.js';
import { duration, word } from './words.js';

/**
 * @typedef {object} Variant
 * @property {string} label
 * @property {string} outcome
 * @property {string} error
 * @property {number} elapsed
 * @property {number} pauses
 * @property {number} paused
 * @property {number} longest
 * @property {number} throughput
 * @property {import('./timeline.js').TimelineRows} [timeline] none if the JVM would not start
 * @property {import('./words.js').Text[]} labels
 */
/** @typedef {import('./timeline.js').Timeline} Timeline */

/**
 * @param {Variant} variant
 * @param {Timeline | undefined} timeline
 */
function summary(variant, timeline) {
  const figures = !timeline ? [] : Object.entries({
    pauses: String(variant.pauses),
    longest: duration(variant.longest),
    paused: duration(variant.paused),
    throughput: `${(100 * variant.throughput).toFixed(1)}%`,
  });
  return h('div.summary', {}, h('h2', {}, variant.label),
    h('dl', {}, ...figures.map(([name, value]) => h(`div.${name}`, {}, h('dt', {}, word(`compare.${name}`)), h('dd', {}, value)))),
    variant.error && h('p.warning', {}, word(`compare.${variant.outcome}`, { error: variant.error })),
    timeline?.isCut && h('p.faint', {}, word('compare.cut', { time: duration(timeline.end) })));
}

/**
 * Charts with the same axes. Zooming into one zooms all, and their strips of threads with them.
 * @param {{timeline: Timeline, plot: HTMLElement, strip: ReturnType<typeof threadStrip>}[]} lanes
 * @param {string} measure
 */
function drawTogether(lanes, measure) {
  const start = Math.min(...lanes.map(({ timeline }) => timeline.start));
  const end = Math.max(...lanes.map(({ timeline }) => timeline.end));
  const values = lanes.flatMap(({ timeline }) => (measure === 'pauses' ?
    timeline.pauses.map((pause) => pause.duration / 1e6) : timeline.samples.map(([, , capacity]) => capacity)));
  const valueRange = /** @type {[number, number]} */ ([0, 1.1 * values.reduce((most, value) => Math.max(most, value), 0) || 1]);
  const zoom = (/** @type {[number, number]} */ dateWindow) => lanes.forEach(({ strip }, i) => {
    charts[i].updateOptions({ dateWindow, valueRange });
    const { x, w } = charts[i].getArea();
    strip.element.style.cssText = `margin-left:${x}px;width:${w}px`;
    strip.draw(dateWindow.map((seconds) => seconds * 1e9));
  });
  const whole = /** @type {[number, number]} */ ([start / 1e9, end / 1e9]);
  const charts = lanes.map(({ timeline, plot }) => {
    plot.ondblclick = () => zoom(whole);
    const chart = measure === 'pauses' ? pauseChart : occupancyChart;
    return chart(plot, { ...timeline, start, end }, () => {}, { valueRange, zoomCallback: (from, to) => zoom([from, to]) });
  });
  zoom(whole);
  return charts;
}

/** @param {{title: import('./words.js').Text, variants: Variant[]}} index */
export function showComparison({ title, variants }) {
  const timelines = variants.map((variant) => variant.timeline && timelineOf(variant.timeline, variant.labels));
  let measure = 'occupancy';
  /** @type {Dygraph[]} */
  let charts = [];
  keepBuilt((rebuild) => {
    for (const chart of charts) chart.destroy();
    const lanes = timelines.map((timeline) => timeline && { timeline, plot: h('div.plot'), strip: threadStrip(timeline, () => {}) });
    const choice = (/** @type {string} */ name) => h('button', {
      'aria-pressed': name === measure,
      onclick() {
        measure = name;
        rebuild();
      },
    }, word(`tab.${name}`));
    setBody(
      header({ title, rebuild, subtitle: h('p', {}, word('compare.hint')) }),
      h('div.toolbar', {}, h('div.segments', {}, choice('occupancy'), choice('pauses')), threadsLegend()),
      h('main', {}, ...variants.map((variant, i) => h('section.card.variant', {}, summary(variant, timelines[i]),
        lanes[i] && h('div.lane', {}, h('div.frame', {}, lanes[i].plot), lanes[i].strip.element)))));
    charts = drawTogether(lanes.filter((lane) => lane !== undefined), measure);
    const width = innerWidth;
    onresize = () => innerWidth !== width && rebuild();
  });
}
