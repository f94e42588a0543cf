// What must hold of the page under every collector.
import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import { after, before, test } from 'node:test';
import { Classroom, advanceTo, flawsOf, phone, press, projector, settled } from './support.js';

const room = new Classroom();
before(() => room.start());
after(() => room.close());

const subjects = [['serial', 8], ['parnew', 8], ['parallel', 8], ['cms', 8], ['g1', 8], ['g1', 21], ['zgc', 21],
  ['mark-sweep', 8], ['mark-compact', 8], ['semispace', 8], ['reference-counting', 8]];

const walk = (page, key) => page.evaluate(async (pressed) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const steps = [];
  await window.walk(pressed, () => steps.push({
    // The order of the picture's elements follows their history, and is not seen.
    picture: all('.shape, .wires > path').map((element) => element.outerHTML).sort(),
    panes: all('.heap .head, .explanation, .log, .gauges, .source, footer').map((pane) => pane.innerHTML),
    log: all('.log .current').map((piece) => piece.textContent).join(''),
    used: Number(/(\d+)K of/.exec(document.querySelector('.heap .figures').textContent)[1]),
  }));
  return steps;
}, key);

function checkFigures(steps, log, least) {
  // The textbook collectors' log has only the figure after.
  const plain = log.replace(/leaving (\d+K)/g, '$1->$1');
  const changes = [...plain.matchAll(/(\d+)([KM])(?:\(\d+%\))?->(\d+)[KM]/g)];
  assert.ok(changes.length >= least);
  let at = 0;
  for (const [text, used, unit, left] of changes) {
    for (const figure of [used, left]) {
      at = steps.findIndex((step, i) => i >= at && Math.floor(step.used / (unit === 'M' ? 1024 : 1)) === Number(figure));
      assert.ok(at >= 0, `${text} is not among ${steps.map((step) => step.used)}`);
    }
  }
}

async function checkLayout(page) {
  for (const viewport of [phone, projector]) {
    await page.setViewportSize(viewport);
    for (let languages = 0; languages < 2; languages++) {
      await page.dispatchEvent('.language', 'click');
      await settled(page);
      assert.deepEqual(await flawsOf(page), []);
    }
  }
}

for (const [collector, jdk] of subjects) {
  const words = ['--jdk', String(jdk), '--collector', collector, jdk === 8 ? '-XX:+PrintGC' : '-Xlog:gc', resolve('tests/browser/graph.yaml')];
  const hasPauses = collector !== 'reference-counting';

  test(`${collector} on JDK ${jdk}: the log and the figures are the run's, back undoes forward, and nothing overlaps`, () =>
    room.visit(room.write('view', ...words), async (page) => {
      await press(page, 'ArrowDown');
      const steps = await walk(page, ' ');
      assert.ok(steps.length > 15);
      const log = room.gcsim(...words);
      assert.equal(steps.map((step) => step.log).join(''), log);
      checkFigures(steps, log, hasPauses ? 2 : 0);
      assert.deepEqual((await walk(page, 'PageUp')).reverse(), steps);
      await advanceTo(page, hasPauses ? '.object.changed.black, .ghost' : '.object.freed');
      await checkLayout(page);
    }));
}
