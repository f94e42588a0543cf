// Where the reader is in the run, and the ways to move.

export const depthNames = ['collection', 'phase', 'action'];
const millisecondsPerStep = 1600;

export class Player {
  at = 0;
  speed = 1;
  isPlaying = false;
  #timer = 0;

  /**
   * @param {string} depths a digit for each step
   * @param {() => void} onChange
   */
  constructor(depths, onChange) {
    this.depths = depths;
    this.onChange = onChange;
    this.last = depths.length - 1;
    // A lesson is worth every action. A long run opens on its outline.
    this.depth = depths.length <= 600 ? 2 : depths.length <= 3000 ? 1 : 0;
  }

  /**
   * The nearest step in a direction that a depth shows.
   * @param {number} direction 1 or -1
   */
  neighbour(direction, depth = this.depth) {
    let at = this.at + direction;
    while (at > 0 && at < this.last && Number(this.depths[at]) > depth) at += direction;
    return Math.min(Math.max(at, 0), this.last);
  }

  /** @param {number} at */
  go(at, keepsPlaying = false) {
    this.at = Math.min(Math.max(Math.trunc(at), 0), this.last);
    this.play(keepsPlaying && this.at < this.last);
  }

  /** @param {number} direction */
  step(direction, depth = this.depth) {
    this.go(this.neighbour(direction, depth));
  }

  /** @param {number} depth */
  setDepth(depth) {
    this.depth = Math.min(Math.max(depth, 0), depthNames.length - 1);
    this.onChange();
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = speed;
    this.play(this.isPlaying);
  }

  toggle() {
    if (this.isPlaying) this.play(false);
    else this.go(this.at === this.last ? 0 : this.neighbour(1), true);
  }

  /** @param {boolean} plays */
  play(plays) {
    clearTimeout(this.#timer);
    this.isPlaying = plays;
    if (plays) this.#timer = setTimeout(() => this.go(this.neighbour(1), true), millisecondsPerStep / this.speed);
    this.onChange();
  }
}
