// The selected seat's panel: its current move, its bot's output for that move, and the bot's protocol faults.

import { createBadge, createHtml, getById, memoizeRender, setText, setTextOrHide } from "dom.js";

/** Descriptions of the moves that the bot did not choose, keyed by replay.Origin. */
const ORIGIN_DESCRIPTIONS = {
  opening: "a random opening move",
  forced: "forced by the user",
  copied: "copied from the original game",
};

export class SeatPanel {
  /** @param {import("view-state.js").ViewState} view */
  constructor(view) {
    this.view = view;
    getById("save-tick").onclick = () => createHtml("a", { download: "", href: `tick?${view.moveQuery}` }).click();
  }

  render() {
    const { game, frame, seat, moveTick } = this.view;
    const moveFrame = game.findMoveFrame(frame, seat);
    const debug = game.frames[moveFrame]?.players[seat].reply.debug;
    const stderr = moveFrame === undefined ? "" : game.collectStderr(moveFrame, seat);
    renderSeatName(game.seats[seat]);
    setText(getById("move"), this.#describeMove(moveFrame) + (debug || stderr ? "" : " No debug text or stderr."));
    renderOutput("debug", debug);
    renderOutput("stderr", stderr);
    renderFaults(game.seats[seat].faults, game.listFaults(frame, seat).length);
    getById("seat-actions").hidden = game.isLive;
    getById("save-tick").hidden = !game.hasServer;
    getById("save-tick").disabled = moveTick === undefined;
  }

  /** @param {number | undefined} moveFrame the frame in which the move started */
  #describeMove(moveFrame) {
    const { game, frame, seat } = this.view;
    if (moveFrame === undefined) return "No move yet.";
    const { tick, players } = game.frames[moveFrame];
    const { direction, reply } = players[seat];
    const death = game.deaths[seat];
    const isFatal = death && game.findMoveFrame(death.frame, seat) === moveFrame;
    const prefix = `${isFatal ? "The fatal move" : "This move"}, from tick ${tick}`;
    if (game.isBotInput || reply.origin === "unrecorded") return `${prefix}.`;
    const isDisconnected = game.listFaults(frame, seat).some((fault) => fault.disconnected && fault.tick <= tick);
    const origin = isDisconnected ? "because the bot is disconnected" : ORIGIN_DESCRIPTIONS[reply.origin];
    return `${prefix}: ${direction === "none" ? "standing still" : direction}${origin ? `, ${origin}` : ""}.`;
  }
}

const renderSeatName = memoizeRender((seat) => getById("seat-name").replaceChildren(createBadge(seat), seat.name || `Seat ${seat.key}`));

function renderOutput(id, text) {
  setTextOrHide(getById(id), text);
  getById(id).parentElement.hidden = !text;
}

const renderFaults = memoizeRender((faults = [], visibleCount) => {
  getById("faults").replaceChildren(...faults.slice(0, visibleCount).map(({ text, line, stderr }) => createHtml("li", {},
    `⚠ ${text}.`,
    ...(line ? [createOutput("line", line)] : []),
    ...(stderr ? [createOutput("stderr", stderr)] : []))));
});

const createOutput = (label, text) => createHtml("div", { class: "output" }, createHtml("span", {}, label), createHtml("pre", {}, text));
