// What must hold of the page under every collector.
import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import { after, before, test } from 'node:test';
import { Classroom, advanceTo, flawsOf, phone, press, projector, settled, stepOf } from './support.js';

const room = new Classroom();
before(() => room.start());
after(() => room.close());

const graph = resolve('tests/browser/graph.yaml');
const subjects = [['serial', 8], ['parnew', 8], ['parallel', 8], ['cms', 8], ['g1', 8], ['g1', 21], ['zgc', 21],
  ['mark-sweep', 8], ['mark-compact', 8], ['semispace', 8], ['reference-counting', 8]];

// The order of the picture's elements follows their history, and is not seen.
const appearance = (page) => page.evaluate(() => [
  ...[...document.querySelectorAll('.shape, .wires > path')].map((element) => element.outerHTML).sort(),
  ...['.heap .head', '.explanation', '.log', '.gauges', '.source', 'footer'].map((pane) => document.querySelector(pane).innerHTML)]);

for (const [collector, jdk] of subjects) {
  const words = ['--jdk', String(jdk), '--collector', collector, graph];

  test(`${collector} on JDK ${jdk}: the log is the run's, and back undoes forward`, () => room.visit(room.write('view', ...words), async (page) => {
    await press(page, 'ArrowDown');
    const seen = [];
    let log = '';
    for (let step = 1; step === await stepOf(page); step++, await press(page, 'Space')) {
      seen.push(await appearance(page));
      log += (await page.locator('.log .current').allTextContents()).join('');
    }
    assert.ok(seen.length > 15);
    assert.equal(log, room.gcsim(...words));
    for (; seen.length > 0; await press(page, 'PageUp')) assert.deepEqual(await appearance(page), seen.pop(), `step ${seen.length + 1}`);
  }));

  test(`${collector} on JDK ${jdk}: nothing overlaps or is clipped in mid-phase`, async () => {
    const name = room.write('view', ...words);
    for (const viewport of [projector, phone]) {
      await room.visit(name, async (page) => {
        await press(page, 'ArrowDown');
        await advanceTo(page, collector === 'reference-counting' ? '.object.freed' : '.object.changed.black, .ghost');
        assert.deepEqual(await flawsOf(page), []);
        await page.click('.language');
        await settled(page);
        assert.deepEqual(await flawsOf(page), []);
      }, { viewport });
    }
  });

  if (collector === 'reference-counting') continue;
  test(`${collector} on JDK ${jdk}: the heap's figures are the log's`, () => {
    const logging = collector === 'zgc' ? ['-Xlog:gc,gc+heap'] : jdk === 8 ? ['-XX:+PrintGC'] : ['-Xlog:gc'];
    const changes = [...room.gcsim(...logging, ...words).matchAll(/(\d+)([KM])(?:\(\d+%\))?->(\d+)[KM]/g)];
    assert.ok(changes.length >= 2);
    return room.visit(room.write('view', ...logging, ...words), async (page) => {
      await press(page, 'ArrowDown', 'ArrowUp');
      const shown = [];
      for (let step = 0; step !== await stepOf(page); await press(page, 'Space')) {
        step = await stepOf(page);
        shown.push(Number(/(\d+)K of/.exec(await page.textContent('.heap .figures'))[1]));
      }
      // Each figure of the log appears, in order.
      let at = 0;
      for (const [text, used, unit, left] of changes) {
        for (const figure of [used, left]) {
          at = shown.findIndex((kilobytes, i) => i >= at && Math.floor(kilobytes / (unit === 'M' ? 1024 : 1)) === Number(figure));
          assert.ok(at >= 0, `${text} is not among ${shown}`);
        }
      }
    });
  });
}
