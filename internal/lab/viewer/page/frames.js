// Decodes the frame deltas of frame_delta.go into complete frames.

/**
 * @typedef {number[]} Point [column, row], with the origin at the bottom left
 * @typedef {{kind: string, cell?: number, steps: number}} Bonus
 * @typedef {{debug?: string, stderr?: string, origin?: string}} Reply a bot's output on one tick
 * @typedef {{alive: boolean, x: number, y: number, velocity: number[], direction: string, score: number,
 *   territory: Set<number>, tail: number[], effects: Bonus[], reply: Reply}} Player
 * @typedef {{tick: number, bonuses: Bonus[], players: Player[]}} Frame
 */

/** A cell index is row * ROW_STRIDE + column, as in world.Cell. */
const ROW_STRIDE = 64;

/** @type {Reply} */
const EMPTY_REPLY = {};

/** @type {Player} */
const ABSENT_PLAYER = {
  alive: false, x: 0, y: 0, velocity: [0, 0], direction: "none", score: 0, territory: new Set(), tail: [], effects: [], reply: EMPTY_REPLY,
};

/** @type {Frame} */
const EMPTY_FRAME = { tick: 0, bonuses: [], players: [] };

/** @param {number} cell @returns {Point} */
export const cellToPoint = (cell) => [cell % ROW_STRIDE, Math.floor(cell / ROW_STRIDE)];

/** @param {Point} point @returns {number} */
export const pointToCell = ([x, y]) => y * ROW_STRIDE + x;

/** @param {Frame | undefined} previous @param {any} delta @param {any[]} seats @returns {Frame} */
export function applyFrameDelta(previous = EMPTY_FRAME, delta, seats) {
  return {
    tick: previous.tick + 1 + (delta.skippedTicks ?? 0),
    bonuses: delta.bonuses ?? previous.bonuses,
    players: seats.map((_, seat) => applyPlayerDelta(previous.players[seat], delta.p?.[seat])),
  };
}

/** @param {Player | undefined} previous @param {any} delta @returns {Player} a new object, which shares unchanged fields with `previous` */
function applyPlayerDelta(previous = ABSENT_PLAYER, delta = {}) {
  if (delta.alive === false) return { ...ABSENT_PLAYER, score: previous.score };
  const base = delta.alive ? ABSENT_PLAYER : previous;
  const velocity = delta.v ?? base.velocity;
  const tailPrefix = delta.isTailReset ? [] : base.tail;
  return {
    alive: delta.alive ?? base.alive,
    x: base.x + velocity[0],
    y: base.y + velocity[1],
    velocity,
    direction: delta.d ?? base.direction,
    score: delta.score ?? base.score,
    territory: delta.toggled ? new Set(delta.toggled).symmetricDifference(base.territory) : base.territory,
    tail: delta.t ? tailPrefix.concat(delta.t) : tailPrefix,
    effects: delta.effects ?? base.effects,
    reply: delta.reply ?? EMPTY_REPLY,
  };
}
