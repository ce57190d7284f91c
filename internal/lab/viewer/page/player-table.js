// The table of players, and the game's result.

import { createBadge, createHtml, formatCount, getById, setText, setTextOrHide } from "dom.js";

const EFFECT_NAMES = { n: "nitro", s: "slowed", saw: "saw" };
const ORDINALS = ["1st", "2nd", "3rd", "4th", "5th", "6th"];

/** @param {number} rank from 1 */
export const formatRank = (rank) => ORDINALS[rank - 1];

/** @param {import("game.js").Seat} seat */
const formatSeatName = ({ key, name }) => `Seat ${key}${name ? ` (${name})` : ""}`;

export class PlayerTable {
  /** @param {import("view-state.js").ViewState} view */
  constructor(view) {
    this.view = view;
    this.rows = view.game.seats.map((seat, index) => createPlayerRow(seat, () => view.update({ seat: index })));
    getById("players").tBodies[0].append(...this.rows.map(({ row }) => row));
  }

  render() {
    const { game, frame } = this.view;
    const { winners } = game;
    setTextOrHide(getById("result"), describeResult(game, winners));
    this.rows.forEach(({ row, radio, name, score, rank, state }, seat) => {
      const isWinner = frame === game.lastFrame && winners.includes(seat);
      row.classList.toggle("dead", !game.frames[frame].players[seat].alive);
      row.classList.toggle("winner", isWinner);
      radio.checked = seat === this.view.seat;
      setText(name, game.seats[seat].name);
      setText(score, game.getScore(frame, seat));
      setText(rank, (isWinner ? "★ " : "") + formatRank(game.getRank(frame, seat)));
      setText(state, describeState(game, frame, seat));
    });
  }
}

function createPlayerRow(seat, onSelect) {
  const radio = createHtml("input", { type: "radio", name: "seat", autocomplete: "off", "aria-label": `Select seat ${seat.key}` });
  const [name, score, rank, state] = ["name", "score number", "rank number", "state"].map((className) => createHtml("td", { class: className }));
  const row = createHtml("tr", { onclick: onSelect }, createHtml("td", { class: "seat" }, radio, createBadge(seat)), name, score, rank, state);
  return { row, radio, name, score, rank, state };
}

function describeResult(game, winners) {
  if (game.isTruncated) return `This log is truncated after tick ${game.frames.at(-1).tick}.`;
  if (game.isStopped) return `This game was stopped at tick ${game.frames.at(-1).tick}, so it has no winner.`;
  if (winners.length === 0) return "";
  const points = formatCount(game.getScore(game.lastFrame, winners[0]), "point");
  if (winners.length === 1) return `★ ${formatSeatName(game.seats[winners[0]])} wins with ${points}.`;
  return `★ Seats ${new Intl.ListFormat("en").format(winners.map((seat) => game.seats[seat].key))} share first place with ${points}.`;
}

function describeState(game, frame, seat) {
  const death = game.deaths[seat];
  const disconnection = game.listFaults(frame, seat).find(({ disconnected }) => disconnected);
  const { alive, effects } = game.frames[frame].players[seat];
  if (!alive && !death) return "not on the board";
  const phrases = effects.map(({ kind, steps }) => EFFECT_NAMES[kind] + (steps ? ` for ${formatCount(steps, "cell")}` : ""));
  if (disconnection) phrases.push(`⚠ disconnected at tick ${disconnection.tick}`);
  if (death && frame >= death.frame) phrases.push(`† tick ${death.tick}: ${death.cause}`);
  return phrases.join(", ");
}
