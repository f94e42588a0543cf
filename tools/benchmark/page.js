// Prints how long a page takes to open, and the median and the slowest of 100 steps from its middle, in milliseconds.
import { pathToFileURL } from 'node:url';
import { launch, projector } from '../../tests/browser/support.js';

const browser = await launch();
const page = await browser.newPage({ viewport: projector });
await page.goto(pathToFileURL(process.argv[2]).href);
const opening = await (await page.waitForFunction(() => 'ready' in document.body.dataset && performance.now())).jsonValue();

const steps = await page.evaluate(async () => {
  /** @param {() => void} move */
  async function timed(move) {
    const start = performance.now();
    await new Promise((done) => {
      new MutationObserver(done).observe(document.body, { attributeFilter: ['data-step'] });
      move();
    });
    document.body.getBoundingClientRect();
    const elapsed = performance.now() - start;
    await new Promise(requestAnimationFrame);
    return elapsed;
  }
  await timed(() => (location.hash = `#step=${Math.ceil(Number(document.querySelector('input')?.max) / 2)}`));
  const times = [];
  while (times.length < 100) {
    const key = document.querySelector('.state.ended') ? 'Home' : 'ArrowRight';
    times.push(await timed(() => dispatchEvent(new KeyboardEvent('keydown', { key }))));
  }
  return times.sort((a, b) => a - b);
});
console.log([opening, steps[50], steps[99]].map((time) => time.toFixed(0)).join(' '));
await browser.close();
