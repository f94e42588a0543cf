// Puts the panes of a lesson together, and keeps them on the same step.
import { biographyPane } from './biography.js';
import { chartPane, occupancyChart, pauseChart } from './charts.js';
import { controls } from './controls.js';
import { flagList, h } from './dom.js';
import { explanationPane } from './explanation.js';
import { Film } from './film.js';
import { gaugesPane } from './gauges.js';
import { heapPane } from './heap.js';
import { icon } from './icons.js';
import { helpDialog, listenToKeys } from './keys.js';
import { logPane } from './log.js';
import { Player } from './player.js';
import { Quiz } from './quiz.js';
import { header, iconButton, keepBuilt, setBody } from './shell.js';
import { sourcePane } from './source.js';
import { tabs } from './tabs.js';
import { threadsBar } from './threads_bar.js';
import { timelineOf } from './timeline.js';
import { read, word } from './words.js';

/** @typedef {{element: HTMLElement, show: (frame: import('./film.js').Frame) => void, destroy?: () => void}} Pane */

export class Lesson {
  /** The serial of the chosen object, or 0. */
  chosen = 0;
  tab = 'log';
  /** @type {Pane[]} */
  #panes = [];
  #requests = 0;
  #linkTimer = 0;

  /** @param {import('./film.js').LessonIndex} index */
  constructor(index) {
    this.index = index;
    this.film = new Film(index);
    this.timeline = timelineOf(index.timeline, index.labels);
    this.player = new Player(index.depths, () => this.show());
    this.quiz = new Quiz(this.film, this.timeline);
  }

  async show() {
    const request = ++this.#requests;
    const { player } = this;
    if (player.isPlaying && this.quiz.isAsking(player.at)) return player.play(false);
    document.body.setAttribute('aria-busy', 'true');
    const frame = await this.film.frame(player.at, player.neighbour(-1));
    if (request !== this.#requests) return;
    document.body.style.setProperty('--move', `${Math.min(600, 900 / (player.isPlaying ? player.speed : 1))}ms`);
    document.body.classList.toggle('asking', this.quiz.isAsking(frame.at));
    for (const pane of this.#panes) pane.show(frame);
    document.body.removeAttribute('aria-busy');
    document.body.dataset.step = String(frame.at + 1);
    // Browsers limit how often a page may change its address.
    clearTimeout(this.#linkTimer);
    this.#linkTimer = setTimeout(() => history.replaceState(null, '', `#step=${frame.at + 1}`), 150);
  }

  /** An open question is revealed first. */
  forward() {
    if (!this.quiz.isShown(this.player.at)) return this.player.step(1);
    this.quiz.advance(this.player.at);
    this.show();
  }

  /** @param {number} direction */
  toCollection(direction) {
    const { pauses } = this.timeline;
    const { at, last } = this.player;
    if (direction > 0) this.player.go(pauses.find((pause) => pause.firstStep > at)?.firstStep ?? last);
    else this.player.go(pauses.findLast((pause) => pause.firstStep < at)?.firstStep ?? 0);
  }

  /** @param {number} serial */
  choose(serial) {
    this.chosen = serial === this.chosen ? 0 : serial;
    this.tab = this.chosen ? 'object' : this.tab === 'object' ? 'log' : this.tab;
    this.show();
  }

  togglePredicting() {
    const { quiz, player } = this;
    quiz.toggle();
    if (quiz.isOn) player.go(quiz.nextQuestion(player.at) ?? player.at);
    else this.show();
  }

  followLink() {
    const step = /^#step=(\d+)$/.exec(location.hash);
    if (step) this.player.go(Number(step[1]) - 1);
  }

  /** @param {() => void} rebuild */
  build(rebuild) {
    for (const pane of this.#panes) pane.destroy?.();
    const { index, timeline, player, film } = this;
    const help = helpDialog(index);
    const predict = h('button.predict', { onclick: () => this.togglePredicting() }, word('predict'));
    const details = tabs(this, {
      log: logPane(this),
      occupancy: chartPane((element) => occupancyChart(element, timeline, (time) => player.go(film.stepAt(time)))),
      pauses: chartPane((element) => pauseChart(element, timeline, (pause) => player.go(pause.lastStep))),
      object: biographyPane(this),
    });
    const [heap, source, gauges] = [heapPane(this), sourcePane(index.source), gaugesPane()];
    const [explanation, threads, buttons] = [explanationPane(this), threadsBar(this), controls(this)];
    const pressed = { element: predict, show: () => predict.setAttribute('aria-pressed', String(this.quiz.isOn)) };
    this.#panes = [gauges, heap, source, explanation, details, threads, buttons, pressed];
    setBody(
      header({
        title: index.title,
        rebuild,
        before: index.home && h('a.icon', { href: index.home, title: word('course.title'), 'aria-label': word('course.title') }, icon('home')),
        subtitle: h('p', { title: index.flags }, h('b', {}, read(index.collector)), flagList(index.flags)),
        tools: [
          index.omissions.length > 0 && h('button.link', { onclick: () => help.showModal() }, word('omitted')),
          this.quiz.hasQuestions && predict, iconButton(word('help'), 'help', () => help.showModal())],
      }),
      h('main', {}, heap.element, h('aside', {}, source.element, gauges.element), explanation.element, details.element, threads.element),
      buttons.element, help);
    this.show();
  }
}

/** @param {import('./film.js').LessonIndex} index */
export async function showLesson(index) {
  const lesson = new Lesson(index);
  lesson.followLink();
  keepBuilt((rebuild) => lesson.build(rebuild));
  listenToKeys(lesson);
  addEventListener('hashchange', () => lesson.followLink());
  addEventListener('resize', () => lesson.show());
  await lesson.show();
}
