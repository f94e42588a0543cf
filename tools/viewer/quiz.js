// Predict, then reveal. Every answer is read from the recorded run.
import { areaAt, lastIndexWhere } from './scene.js';
import { kilobytes, size, word } from './words.js';

/** @typedef {import('./scene.js').Scene} Scene */
/** @typedef {import('./timeline.js').Pause} Pause */
/** @typedef {{key: string, text: string, options: string[], answer: string, detail?: string}} Question */

const objectsAsked = 2;
const shares = ['little', 'some', 'most'];

/**
 * A concurrent cycle counts as one collection, from its first pause to the end of its last phase.
 * @param {import('./timeline.js').Timeline} timeline
 * @param {import('./film.js').Film} film
 */
function collectionsOf({ pauses, cycles, samples }, film) {
  const unasked = new Map(cycles);
  return pauses.flatMap((pause) => {
    const end = unasked.get(pause.id)?.[1];
    unasked.delete(pause.id);
    if (pause.kind !== 'marking') return [pause];
    if (end === undefined) return [];
    return [{ ...pause, lastStep: film.stepAt(end), after: samples[lastIndexWhere(samples, ([time]) => time <= end)][1] }];
  });
}

export class Quiz {
  isOn = false;
  /** @type {Map<number, Record<string, string>>} */
  #guesses = new Map();
  /** @type {Map<number, 'revealed' | 'done'>} */
  #stages = new Map();

  /**
   * @param {import('./film.js').Film} film
   * @param {import('./timeline.js').Timeline} timeline
   */
  constructor(film, timeline) {
    this.film = film;
    this.hasYoungPauses = timeline.pauses.some((pause) => pause.kind === 'young');
    this.pauses = new Map(collectionsOf(timeline, film).map((pause) => [pause.firstStep, pause]));
    this.hasQuestions = this.pauses.size > 0;
  }

  toggle() {
    this.isOn = !this.isOn;
    this.#guesses.clear();
    this.#stages.clear();
  }

  /** @param {number} at */
  nextQuestion(at) {
    const steps = [...this.pauses.keys()];
    return steps.find((step) => step >= at) ?? steps[0];
  }

  /** @param {number} at */
  isAsking(at) {
    return this.isShown(at) && !this.#stages.has(at);
  }

  /** @param {number} at */
  isShown(at) {
    return this.isOn && this.pauses.has(at) && this.#stages.get(at) !== 'done';
  }

  /** @param {number} at */
  guessesAt(at) {
    const guesses = this.#guesses.get(at) ?? {};
    this.#guesses.set(at, guesses);
    return guesses;
  }

  /**
   * From the questions to their answers, and from those to the collection itself.
   * @param {number} at
   */
  advance(at) {
    this.#stages.set(at, this.isAsking(at) ? 'revealed' : 'done');
  }

  /**
   * @param {number} at
   * @param {Scene} scene
   * @returns {Question[]}
   */
  questionsAt(at, scene) {
    const pause = this.isShown(at) && this.pauses.get(at);
    if (!pause) return [];
    const hasGenerations = scene.areas.some((area) => area.role === 'eden' || area.role === 'old') || this.hasYoungPauses;
    const kinds = scene.isGrid || pause.kind === 'mixed' ? ['young', 'mixed', 'full'] : ['young', 'full'];
    const freed = Math.max(0, pause.before - pause.after) / Math.max(pause.before, 1);
    return [
      ...(hasGenerations && pause.kind !== 'marking' ? [{ key: 'kind', text: word('quiz.kind'), options: kinds, answer: pause.kind }] : []),
      ...this.#aboutObjects(pause, scene, hasGenerations),
      { key: 'freed', text: word('quiz.share'), options: shares, answer: shares[Math.min(2, Math.floor(freed * 3))],
        detail: `${kilobytes(pause.before)} → ${kilobytes(pause.after)}` },
    ];
  }

  /**
   * @param {Pause} pause
   * @param {Scene} scene
   * @param {boolean} hasGenerations
   */
  #aboutObjects(pause, scene, hasGenerations) {
    const options = hasGenerations ? ['freed', 'stays', 'survivor', 'old'] : ['freed', 'stays', 'moves'];
    const isNamedOnce = (/** @type {string} */ name) => scene.objects.filter((object) => object.name === name).length === 1;
    const questions = scene.objects.filter((object) => isNamedOnce(object.name)).sort((a, b) => b.size - a.size).map((object) => ({
      key: `object ${object.serial}`,
      text: word('quiz.object', { name: object.name, size: size(object.size) }),
      options,
      answer: this.#fate(object.serial, areaAt(scene, object.address).role, pause, hasGenerations),
    })).filter((question) => options.includes(question.answer));
    // Objects with different fates teach more.
    const varied = questions.filter((question, i) => questions.findIndex((other) => other.answer === question.answer) === i);
    return [...new Set([...varied, ...questions])].slice(0, objectsAsked);
  }

  /**
   * @param {number} serial
   * @param {string} role where the object was
   * @param {Pause} pause
   * @param {boolean} hasGenerations
   */
  #fate(serial, role, pause, hasGenerations) {
    const events = this.film.lifeOf(serial).filter(({ step }) => step > pause.firstStep && step <= pause.lastStep);
    if (events.some(({ event }) => event === 'grouped')) return 'unknown';
    if (events.some(({ event }) => event === 'freed' || event === 'lost')) return 'freed';
    const move = events.findLast(({ event }) => event === 'moved');
    if (!move) return 'stays';
    if (!hasGenerations) return 'moves';
    if (move.role === 'to' || move.role === 'survivor') return 'survivor';
    return move.role === role ? 'stays' : move.role;
  }
}
