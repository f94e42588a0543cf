// The pauses, concurrent phases and heap use of a run. sim/view/timeline.h writes them.

/** @typedef {{samples: number[][], pauses: number[][], phases: number[][], isCut: number}} TimelineRows */
/** @typedef {ReturnType<typeof timelineOf>} Timeline */
/** @typedef {Timeline['pauses'][number]} Pause */

const kinds = ['young', 'mixed', 'full', 'marking'];

/**
 * @param {TimelineRows} rows
 * @param {import('./words.js').Text[]} labels
 */
export function timelineOf(rows, labels) {
  const span = (/** @type {number[]} */ [start, duration, threads, title]) => ({ start, duration, threads, title: labels[title] });
  const pauses = rows.pauses.map((row) => {
    const [id, kind, before, after, capacity, firstStep, lastStep] = row.slice(4);
    return Object.assign(span(row), { id, kind: kinds[kind], before, after, capacity, firstStep, lastStep });
  });
  const phases = rows.phases.map(span);
  const mostOf = (/** @type {{threads: number}[]} */ spans) => spans.reduce((most, each) => Math.max(most, each.threads), 1);
  return {
    samples: rows.samples, pauses, phases,
    end: Math.max(1, rows.samples[rows.samples.length - 1][0]),
    threads: Math.max(mostOf(pauses), mostOf(phases)),
    isCut: rows.isCut === 1,
  };
}
