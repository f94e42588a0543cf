// Writes pages with the built program, and opens them from disk in the Chromium on PATH.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

export const projector = { width: 1024, height: 768 };
export const phone = { width: 375, height: 740 };

const program = resolve(process.env.GCSIM ?? 'build/gcsim');

export const launch = () => chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim(),
  args: ['--disable-gpu', '--disable-quic', '--no-first-run', '--disable-background-networking', '--disable-component-update', '--disable-sync'],
});

export class Classroom {
  folder = mkdtempSync(join(tmpdir(), 'gcsim-'));
  #pages = 0;

  async start() {
    this.browser = await launch();
  }

  async close() {
    await this.browser.close();
    rmSync(this.folder, { recursive: true });
  }

  gcsim(...words) {
    return execFileSync(program, words, { cwd: this.folder, encoding: 'utf8', stdio: 'pipe', maxBuffer: 1 << 28 });
  }

  scenario(text) {
    const name = `scenario${++this.#pages}.yaml`;
    writeFileSync(join(this.folder, name), text);
    return name;
  }

  write(...words) {
    const name = `page${++this.#pages}.html`;
    this.gcsim(...words, '-o', name);
    return name;
  }

  /** Any request beyond the folder, and any message on the console, fails the test. */
  async visit(name, use, { hash = '', ...options } = {}) {
    const page = await this.browser.newPage({ viewport: projector, reducedMotion: 'reduce', offline: true, ...options });
    const faults = [];
    page.on('console', (message) => faults.push(message.text()));
    page.on('pageerror', (error) => faults.push(error.stack.replace(/base64,[\w+/=]+/g, '')));
    page.on('request', (request) => request.url().startsWith(pathToFileURL(this.folder).href) || faults.push(request.url()));
    try {
      page.setDefaultTimeout(60_000);
      await page.addInitScript(addHelpers);
      await page.goto(pathToFileURL(join(this.folder, name)).href + hash);
      await page.waitForSelector('body[data-ready]');
      await use(page);
    } finally {
      await page.close();
      assert.deepEqual(faults, []);
    }
  }
}

export const settled = (page) => page.evaluate(() => window.settled());

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await settled(page);
}

export const stepOf = async (page) => Number(await page.getAttribute('body', 'data-step'));

// Runs in the page, where a walk of hundreds of steps needs no round trips.
function addHelpers() {
  window.settled = async () => {
    if (!document.body.hasAttribute('aria-busy')) return;
    await new Promise((done) => new MutationObserver((_, observer) => {
      observer.disconnect();
      done();
    }).observe(document.body, { attributeFilter: ['data-step'] }));
  };
  /** Calls `look` at each step, until it returns true or the key leads no further. */
  window.walk = async (key, look) => {
    for (let step; step !== document.body.dataset.step; await window.settled()) {
      if (look() === true) return true;
      step = document.body.dataset.step;
      dispatchEvent(new KeyboardEvent('keydown', { key }));
    }
    return false;
  };
}

/** Steps forward until the selector matches, and fails if it never does. */
export async function advanceTo(page, selector) {
  const wasFound = await page.evaluate((wanted) => window.walk('ArrowRight', () => document.querySelector(wanted) !== null), selector);
  assert.ok(wasFound, `no step shows ${selector}`);
}

/** What overlaps, is clipped, or is too small to read. */
export const flawsOf = (page) => page.evaluate(() => {
  const flaws = [];
  const all = (selector) => [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
  const name = (element) => `${element.className || element.tagName} "${element.textContent.slice(0, 30)}"`;
  const box = (element) => element.getBoundingClientRect();
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1.5 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1.5;
  const holds = (outer, inner) => inner.left > outer.left - 2 && inner.right < outer.right + 2 && inner.top > outer.top - 2 && inner.bottom < outer.bottom + 2;

  if (document.documentElement.scrollWidth > innerWidth) flaws.push('the page scrolls sideways');
  const labelled = all('.object, .root, .label > *, .heap > .head > *, .heap > .legend > *, header .titles, header .tools, footer > *');
  labelled.forEach((a, i) => {
    const isAfloat = (element) => element.closest('footer') && innerWidth < 800;
    for (const b of labelled.slice(0, i)) if (!isAfloat(a) && overlap(box(a), box(b))) flaws.push(`${name(a)} overlaps ${name(b)}`);
  });
  for (const element of all('.shape, .heap > * > *, .gauges h2 span')) {
    if (!element.matches('svg') && !holds(box(element.closest('.card')), box(element))) flaws.push(`${name(element)} leaves its pane`);
  }
  for (const text of all('.shape > *')) {
    if (!holds(box(text.parentElement), box(text)) || text.scrollWidth > text.clientWidth + 1) flaws.push(`${name(text.parentElement)} is clipped`);
  }
  for (const element of all('.page *')) {
    const hasText = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    if (hasText && parseFloat(getComputedStyle(element).fontSize) < (innerWidth < 800 ? 11.5 : 12)) flaws.push(`${name(element)} is too small`);
  }
  return flaws;
});
