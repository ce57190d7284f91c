// The game's data, and queries on it. Parameters named `frame` and `seat` are indexes into `frames` and `seats`.

import { applyFrameDelta } from "frames.js";

/**
 * @typedef {{tick: number, text: string, disconnected?: boolean, line?: string, stderr?: string}} Fault
 * @typedef {{frame: number, tick: number, cause: string}} Death `frame` is the index of the last frame in which the player is alive
 * @typedef {{key: string, name: string, color: string, finalScore?: number, faults?: Fault[], deathCauses?: string[],
 *   prospects?: {ticks: number[], points: number[]}, review?: import("review.js").SeatReview}} Seat
 */

export class Game {
  /** @type {import("frames.js").Frame[]} */
  frames = [];
  /** @type {Seat[]} */
  seats = [];
  /** @type {(Death | undefined)[]} */
  deaths = [];

  /** @param {any} pageData see page_data.go */
  constructor(pageData) {
    this.loadPageData(pageData);
  }

  /** Replaces the frames from `startIndex` on with the decoded `deltas`, and copies the other fields to `this`. @param {any} pageData */
  loadPageData({ startIndex, deltas, ...otherFields }) {
    Object.assign(this, otherFields);
    this.frames.length = startIndex;
    for (const delta of deltas) this.frames.push(applyFrameDelta(this.frames.at(-1), delta, this.seats));
    this.deaths = this.seats.map((_, seat) => this.#findDeath(seat));
  }

  #findDeath(seat) {
    const frame = this.frames.findLastIndex(({ players }) => players[seat].alive);
    const { deathCauses } = this.seats[seat];
    if (frame < 0 || (frame === this.lastFrame && !deathCauses)) return undefined;
    return { frame, tick: this.frames[frame].tick, cause: deathCauses?.join("; ") ?? "cause not in the log" };
  }

  get lastFrame() {
    return this.frames.length - 1;
  }

  /** Whether the game is still in progress. */
  get isLive() {
    return Boolean(this.match) && !["over", "stopped", "disconnected"].includes(this.match.phase);
  }

  /** @param {number} frame @returns {number} */
  clampFrame(frame) {
    return Math.min(Math.max(frame, 0), this.lastFrame);
  }

  /** @param {number} tick @returns {number} the last frame at or before `tick` */
  findFrame(tick) {
    return this.clampFrame(this.frames.findLastIndex((frame) => frame.tick <= tick));
  }

  /** @param {number} frame @param {number} seat */
  getScore(frame, seat) {
    const { score } = this.frames[frame].players[seat];
    return frame === this.lastFrame ? (this.seats[seat].finalScore ?? score) : score;
  }

  /** @param {number} frame @param {number} seat @returns {number} the rank by score, from 1; equal scores have equal ranks */
  getRank(frame, seat) {
    return 1 + this.seats.filter((_, other) => this.getScore(frame, other) > this.getScore(frame, seat)).length;
  }

  /** @returns {number[]} the seats with rank 1; empty if the game is incomplete */
  get winners() {
    return this.isComplete ? [...this.seats.keys()].filter((seat) => this.getRank(this.lastFrame, seat) === 1) : [];
  }

  /** @param {number} frame @param {number} seat @returns {import("frames.js").Point} the head's position, which is fractional between cells */
  getHead(frame, seat) {
    const { x, y } = this.frames[frame].players[seat];
    return [x / this.cellWidth - 0.5, y / this.cellWidth - 0.5];
  }

  /** @param {number} frame @param {number} seat @returns {boolean} whether the player is on a cell center, where its bot chooses the next move */
  isMoveStart(frame, seat) {
    return frame < this.logFrameCount && this.frames[frame].players[seat].alive && this.getHead(frame, seat).every(Number.isInteger);
  }

  /** @param {number} frame @param {number} seat @returns {number | undefined} the frame in which the seat's latest move started */
  findMoveFrame(frame, seat) {
    for (let candidate = frame; candidate >= 0; candidate--) {
      if (this.isMoveStart(candidate, seat)) return candidate;
    }
    return undefined;
  }

  /** @param {number} frame @param {number} seat @returns {number | undefined} the tick at which the current move started; undefined for a dead player */
  findMoveTick(frame, seat) {
    if (!this.frames[frame].players[seat].alive) return undefined;
    return this.frames[this.findMoveFrame(frame, seat)]?.tick;
  }

  /** @param {number} moveFrame @param {number} seat @returns {string} the bot's stderr from `moveFrame` until its next move */
  collectStderr(moveFrame, seat) {
    let text = "";
    for (let frame = moveFrame; frame <= this.lastFrame && (frame === moveFrame || !this.isMoveStart(frame, seat)); frame++) {
      text += this.frames[frame].players[seat].reply.stderr ?? "";
    }
    return text;
  }

  /**
   * @param {number} frame @param {number} seat @param {number} step 1 to search forward, -1 to search backward
   * @returns {number} the nearest frame in which `seat` starts a move, or in which `seat` is dead and any other seat starts a move
   */
  findAdjacentMoveFrame(frame, seat, step) {
    const listSeatsToCheck = (candidate) => (this.frames[candidate].players[seat].alive ? [seat] : [...this.seats.keys()]);
    let candidate = this.clampFrame(frame + step);
    while (candidate > 0 && candidate < this.lastFrame && !listSeatsToCheck(candidate).some((index) => this.isMoveStart(candidate, index))) {
      candidate += step;
    }
    return candidate;
  }

  /** @param {number} frame @param {number} seat @returns {Fault[]} the faults up to and including `frame` */
  listFaults(frame, seat) {
    return (this.seats[seat].faults ?? []).filter(({ tick }) => frame === this.lastFrame || tick <= this.frames[frame].tick);
  }
}
