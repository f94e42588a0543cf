// What a teacher does with a page.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { Classroom, advanceTo, flawsOf, phone, press, projector, settled, stepOf } from './support.js';

const room = new Classroom();
before(() => room.start());
after(() => room.close());

const edenOverflow = () => room.write('view', '-XX:+UseSerialGC', 'eden-overflow');
const story = (page) => page.textContent('.explanation');
const object = (page, name) => page.locator('.object', { has: page.locator(`b:text-is("${name}")`) });
const click = async (page, selector, options) => {
  await page.click(selector, options);
  await settled(page);
};

test('each depth skips the finer steps', () => room.visit(edenOverflow(), async (page) => {
  await press(page, 'n', 'PageDown', 'PageDown');
  assert.match(await story(page), /Moved into old: a/);
  await press(page, 'ArrowLeft', 'ArrowUp', 'ArrowUp', 'ArrowRight');
  assert.match(await story(page), /Result.*promoted/);
  assert.equal(await page.locator('.object.old').count(), 3);
}));

test('objects are drawn to scale, and move', () => room.visit(edenOverflow(), async (page) => {
  await press(page, 'n');
  const [a, eden] = [await object(page, 'a').boundingBox(), await page.locator('.area.eden').boundingBox()];
  assert.ok(Math.abs(a.width / eden.width - 2 / 8) < 0.01);
  await object(page, 'a').evaluate((element) => element.addEventListener('transitionend', () => (element.dataset.arrived = '')));
  await press(page, 'Space', 'Space');
  await page.waitForSelector('.object.old.changed[data-arrived]');
  assert.equal(await page.locator('.ghost.shape').count(), 1);
}, { reducedMotion: 'no-preference' }));

test('nothing moves for a reader who asks for that', () => room.visit(edenOverflow(), async (page) => {
  await press(page, 'n', 'Space', 'Space');
  assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
}));

test('an address links to a step, and follows it', () => room.visit(edenOverflow(), async (page) => {
  assert.equal(await stepOf(page), 4);
  await press(page, 'Space');
  await page.waitForURL(/#step=5$/);
  await page.evaluate(() => (location.hash = '#step=99999'));
  await page.waitForSelector('.state.ended');
}, { hash: '#step=4' }));

test('the log, the charts and the scrubber lead to their moments', () => room.visit(edenOverflow(), async (page) => {
  await click(page, '.log [data-step]:has-text("Times")');
  const result = await stepOf(page);
  assert.match(await page.textContent('.source .current'), /4M/);
  await press(page, 'Home');
  await click(page, '[role=tab]:text("Pauses")');
  await page.hover('.chart:visible .plot');
  await click(page, '.chart:visible .plot');
  assert.equal(await stepOf(page), result);
  await click(page, '[role=tab]:text("Heap use")');
  await page.hover('.chart:visible .plot', { position: { x: 70, y: 60 } });
  await click(page, '.chart:visible .plot', { position: { x: 70, y: 60 } });
  assert.ok(await stepOf(page) < result / 2);
  await page.fill('.scrubber input', '2');
  await settled(page);
  assert.equal(await stepOf(page), 3);
}));

test('it plays to the end', () => room.visit(edenOverflow(), async (page) => {
  await page.selectOption('select', '16');
  await press(page, 'p');
  await page.waitForSelector('.state.ended');
  assert.equal(await page.getAttribute('.play', 'aria-pressed'), 'false');
}));

test('Space steps, and does not press the button that has the focus', () => room.visit(edenOverflow(), async (page) => {
  await click(page, '.forward');
  await press(page, 'Space');
  assert.equal(await stepOf(page), 3);
  await press(page, '?');
  assert.match(await page.textContent('dialog[open]'), /PageDown.*Step forward/);
}));

test('a chosen object shows its life and its path, and a dirty card is drawn', () => room.visit(room.write('view', 'cards'), async (page) => {
  await advanceTo(page, '.object.carded');
  await advanceTo(page, '.object.to');
  await object(page, 'payload').click();
  await settled(page);
  assert.match(await page.textContent('.biography'), /holder\.payload.*eden.*at age 1.*unreachable.*Freed/);
}));

test('marking shows three colours, with the stores of the program between its slices', () => {
  const scenario = room.scenario(`flags: -Xms32m -Xmx32m -XX:+UseG1GC -XX:+ExplicitGCInvokesConcurrent -XX:InitiatingHeapOccupancyPercent=0 -XX:MaxTenuringThreshold=0
classes: {Node: {left: ref, right: ref}}
steps:
  - {tree: Node, depth: 3, as: root}
  - {new: 100K, count: 400}
  - repeat: 20000
    steps: [{set: spare, to: root.left}, {set: root.left, to: root.right}, {set: root.right, to: spare}, {new: 2K}]`);
  return room.visit(room.write('view', scenario), async (page) => {
    await press(page, 'ArrowDown', 'ArrowDown');
    await advanceTo(page, '.heap:has(.state.concurrent):has(.object.white):has(.object.grey):has(.object.black)');
    await press(page, 'Home');
    await advanceTo(page, 'main:has(.state.concurrent):has(.object.grey):has(.explanation p code:first-child) .arrow.hot');
    assert.ok(await page.locator('.tams.shape').count() > 0);
  });
});

test('a broken barrier ends in the story of the lost object', () => room.visit(room.write('view', '--break', 'cards', 'cards'), async (page) => {
  await press(page, 'End');
  assert.match(await story(page), /A live object was lost.*cards barrier/);
  assert.match(await page.textContent('.object.lost'), /payload/);
}));

test('a prediction is checked against the run', () => room.visit(edenOverflow(), async (page) => {
  await click(page, '.predict');
  assert.doesNotMatch(await story(page) + await page.textContent('.log'), /young collection|DefNew/);
  await click(page, '.question button:text("young")');
  await click(page, '.question button:text("to survivor")');
  await press(page, 'Space');
  assert.match(await story(page), /1 of 4 right/);
  assert.deepEqual(await page.locator('.question .right').allTextContents(), ['✓ young', '✓ to old', '✓ to old', '✓ under ⅓']);
}));

test('language and theme change in place', () => room.visit(edenOverflow(), async (page) => {
  assert.equal(await page.getAttribute('html', 'data-theme'), 'dark');
  await press(page, 'n');
  const step = await stepOf(page);
  await click(page, '.language');
  await click(page, '.theme');
  assert.match(await story(page), /新生代/);
  assert.deepEqual([await stepOf(page), await page.getAttribute('html', 'data-theme')], [step, 'light']);
}, { colorScheme: 'dark' }));

test('text from a scenario stays text', () => {
  const markup = '</script><!-- <img src=x onerror=alert(1)> {data} $& &amp;';
  const scenario = room.scenario(`title: '${markup}'\nsteps:\n  - say: '${markup}'\n  - print: '${markup.replace('{data}', '')}'\n`);
  return room.visit(room.write('view', scenario), async (page) => {
    await press(page, 'Space');
    assert.deepEqual([await page.textContent('h1'), await page.textContent('.narration')], [markup, markup]);
    assert.match(await page.textContent('.log'), /<\/script><!-- <img/);
    assert.equal(await page.locator('img').count(), 0);
  });
});

test('a long run says what it left out, and steps across its reels', () => {
  const scenario = room.scenario('flags: -Xms16m -Xmx16m -Xmn2m -XX:+UseSerialGC\nsteps:\n  - {cache: kept, slots: 200}\n' +
    '  - {repeat: 1500, steps: [{new: 1K, count: 20, into: kept}, {new: 1K, count: 1700}]}\n');
  return room.visit(room.write('view', scenario), async (page) => {
    assert.ok(await page.locator('script.reel').count() > 3);
    await press(page, 'End', 'b', 'Space');
    const lastLine = room.gcsim(scenario).split('\n').findLast((line) => line.includes('secs'));
    assert.ok((await page.textContent('.log')).includes(lastLine));
    assert.ok((await page.textContent('.heap .figures')).includes(`${/->(\d+K)\(\d+K\), [\d.]+ secs] \[Times/.exec(lastLine)[1]} of`));
    await click(page, 'header .link');
    assert.match(await page.textContent('.omissions'), /blocks.*--gc N/);
  });
});

test('a comparison puts its variants on one time axis', async () => {
  const words = ['compare', '--collectors', 'serial,parallel,cms,g1,zgc', 'testgc'];
  const results = JSON.parse(room.gcsim(...words, '--format', 'json')).variants;
  const name = room.write(...words);
  for (const viewport of [projector, phone]) {
    await room.visit(name, async (page) => {
      assert.deepEqual(await page.locator('.pauses dd').allTextContents(), results.slice(0, 4).map((result) => String(result.young + result.mixed + result.full + result.marking)));
      assert.match(await page.textContent('.variant:last-child'), /would not start/);
      await page.click('button:text("Pauses")');
      const axes = await page.locator('.plot').evaluateAll((plots) => plots.map((plot) => plot.textContent));
      assert.deepEqual([axes.length, new Set(axes).size], [4, 1]);
      assert.deepEqual(await flawsOf(page), []);
    }, { viewport });
  }
});

test('the index of the course leads to every lesson, and back', () => {
  room.gcsim('view', '--course', '-o', 'course');
  return room.visit('course/index.html', async (page) => {
    const titles = await page.locator('a h2').allTextContents();
    assert.ok(titles.length >= 20);
    const addresses = await page.locator('a.card').evaluateAll((links) => links.map((link) => link.href));
    for (const [i, title] of titles.entries()) {
      await page.goto(addresses[i]);
      await page.waitForSelector('body.lesson[data-ready]');
      assert.equal(await page.textContent('h1'), title);
      await press(page, 'n', 'Space');
      assert.deepEqual(await flawsOf(page), [], title);
    }
    await page.click('header a');
    await page.waitForSelector('body.course');
  });
});
