// The pauses, concurrent phases and heap use of a run. sim/view/timeline.h writes them.

/** @typedef {{samples: number[][], pauses: number[][], phases: number[][], isCut: number}} TimelineRows */
/** @typedef {ReturnType<typeof timelineOf>} Timeline */
/** @typedef {Timeline['pauses'][number]} Pause */

const kinds = ['young', 'mixed', 'full', 'marking'];

/**
 * The start and end of each concurrent cycle, by its id.
 * @param {{id: number, start: number, duration: number}[]} parts
 */
function cyclesOf(parts) {
  /** @type {Map<number, number[]>} */
  const cycles = new Map();
  for (const { id, start, duration } of parts) {
    const [from, to] = cycles.get(id) ?? [start, start];
    cycles.set(id, [Math.min(from, start), Math.max(to, start + duration)]);
  }
  return cycles;
}

/**
 * @param {TimelineRows} rows
 * @param {import('./words.js').Text[]} labels
 */
export function timelineOf(rows, labels) {
  const span = (/** @type {number[]} */ [start, duration, threads, title, id]) =>
    ({ start, duration, threads, title: labels[title], id });
  const pauses = rows.pauses.map((row) => {
    const [kind, before, after, capacity, firstStep, lastStep] = row.slice(5);
    return Object.assign(span(row), { kind: kinds[kind], before, after, capacity, firstStep, lastStep });
  });
  const phases = rows.phases.map(span);
  const mostOf = (/** @type {{threads: number}[]} */ spans) => spans.reduce((most, each) => Math.max(most, each.threads), 1);
  const end = Math.max(1, rows.samples[rows.samples.length - 1][0]);
  // The JVM's start-up would fill most of a short run's charts.
  const first = Math.min(rows.samples[1]?.[0] ?? 0, pauses[0]?.start ?? end);
  return {
    samples: rows.samples, pauses, phases, end,
    cycles: cyclesOf([...phases, ...pauses.filter((pause) => pause.kind === 'marking')]),
    start: first < end ? Math.max(0, first - (end - first) / 12) : 0,
    threads: Math.max(mostOf(pauses), mostOf(phases)),
    isCut: rows.isCut === 1,
  };
}
