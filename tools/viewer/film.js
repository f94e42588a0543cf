// The steps of a run, unpacked a reel at a time. sim/view/film.cpp writes them.
import { unpack } from './packing.js';
import { applyChanges, emptyTables, lastIndexWhere, roles, sceneOf } from './scene.js';

/** @typedef {import('./words.js').Text} Text */
/**
 * @typedef {object} Step
 * @property {Text} title
 * @property {Text} context
 * @property {[number, Text][]} notes each with its style
 * @property {number} state
 * @property {number} line
 * @property {string} log
 * @property {number} used
 * @property {number} capacity
 * @property {number[]} action
 * @property {import('./scene.js').Changes} changes
 */
/**
 * @typedef {object} LessonIndex
 * @property {Text} title
 * @property {Text} collector
 * @property {string} flags
 * @property {string} source
 * @property {string} home
 * @property {Text[]} omissions
 * @property {Text[]} labels
 * @property {number[][]} lives
 * @property {import('./timeline.js').TimelineRows} timeline
 * @property {number[]} reelStarts
 * @property {number[]} times
 * @property {string} depths
 */
/** @typedef {Awaited<ReturnType<Film['frame']>>} Frame */

const states = ['running', 'stopped', 'concurrent', 'ended'];
const verbs = ['allocated', 'garbage', 'split', 'stored', 'barrier', 'greyed', 'blackened', 'whitened', 'moved', 'stayed',
  'counted', 'cleared', 'freed'];
const lifeEvents = ['seen', 'moved', 'died', 'freed', 'lost', 'grouped'];
const reelsKept = 8;

export class Film {
  #elements = document.querySelectorAll('script.reel');
  /** @type {Map<number, Promise<Step[]>>} */
  #reels = new Map();

  /** @param {LessonIndex} index */
  constructor(index) {
    this.index = index;
    this.length = index.depths.length;
  }

  /**
   * All that the panes show of a step.
   * @param {number} at
   * @param {number} before the step that it is compared with
   */
  async frame(at, before) {
    const [step, scene, former] = await Promise.all([this.#step(at), this.#scene(at), this.#scene(before)]);
    const [verb, serial, other, address, size] = step.action;
    const action = step.action.length > 0 ? { verb: verbs[verb], serial, other, address, size } : undefined;
    return { at, step, scene, former, action, state: states[step.state], time: this.index.times[at], log: await this.#log(at, before) };
  }

  /** @param {number} time */
  stepAt(time) {
    return Math.max(0, lastIndexWhere(this.index.times, (each) => each <= time));
  }

  /** @param {number} serial */
  lifeOf(serial) {
    return this.index.lives.filter((row) => row[0] === serial).map(([, step, event, role, place, age]) => (
      { step, event: lifeEvents[event], role: roles[role], place: this.index.labels[place], age }));
  }

  /** @param {number} at */
  #reelOf(at) {
    return lastIndexWhere(this.index.reelStarts, (start) => start <= at);
  }

  /**
   * @param {number} number
   * @returns {Promise<Step[]>}
   */
  #reel(number) {
    const reel = this.#reels.get(number) ??
      unpack(this.#elements[number]).then((text) => text.trimEnd().split('\n').map((line) => JSON.parse(line)));
    this.#reels.delete(number);
    this.#reels.set(number, reel);
    if (this.#reels.size > reelsKept) this.#reels.delete([...this.#reels.keys()][0]);
    return reel;
  }

  /** @param {number} at */
  async #step(at) {
    const number = this.#reelOf(at);
    return (await this.#reel(number))[at - this.index.reelStarts[number]];
  }

  /** @param {number} at */
  async #scene(at) {
    const number = this.#reelOf(at);
    const tables = emptyTables();
    const steps = (await this.#reel(number)).slice(0, at - this.index.reelStarts[number] + 1);
    for (const step of steps) applyChanges(tables, step.changes);
    return sceneOf(tables, this.index.labels);
  }

  /**
   * The pieces of the log around a step.
   * @param {number} at
   * @param {number} before
   */
  async #log(at, before) {
    const margin = 40;
    const first = this.#reelOf(Math.max(0, Math.max(before, at - 200) - margin));
    const last = this.#reelOf(at + margin);
    const reels = await Promise.all(Array.from({ length: last - first + 1 }, (_, i) => this.#reel(first + i)));
    return reels.flat()
      .map((step, i) => ({ at: this.index.reelStarts[first] + i, text: step.log }))
      .filter((piece) => piece.text !== '')
      .map((piece) => ({ ...piece, isNew: piece.at === at || (piece.at > before && piece.at < at) }));
  }
}
