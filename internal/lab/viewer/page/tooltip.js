// The tooltip that describes the cell under the pointer in the current frame.

import { getById, setText } from "dom.js";
import { pointToCell } from "frames.js";

const POINTER_GAP_PIXELS = 14;

export class Tooltip {
  /** @type {PointerEvent | undefined} */
  #pointerEvent;

  /** @param {import("view-state.js").ViewState} view @param {import("board.js").Board} board @param {import("analysis.js").AnalysisPanel} analysis */
  constructor(view, board, analysis) {
    Object.assign(this, { view, board, analysis });
    const setPointer = (event) => {
      this.#pointerEvent = event;
      this.render();
    };
    getById("board").addEventListener("pointermove", setPointer);
    getById("board").addEventListener("pointerdown", setPointer);
    // A touch screen fires pointerleave right after each tap, so only a mouse's pointerleave hides the tooltip.
    // A tap outside the board and the playback controls also hides it.
    getById("board").addEventListener("pointerleave", (event) => event.pointerType === "mouse" && setPointer(undefined));
    addEventListener("pointerdown", (event) => event.target.closest("#board, #playback") || setPointer(undefined));
  }

  render() {
    const tooltip = getById("tooltip");
    tooltip.hidden = !this.#pointerEvent || this.view.game.isLive;
    if (tooltip.hidden) return;
    const point = this.board.findPointUnder(this.#pointerEvent);
    setText(tooltip, [this.#describeOwner(point), ...this.analysis.describeCell(point)].join("\n"));
    const bounds = getById("board").getBoundingClientRect();
    tooltip.style.left = `${computeOffset(this.#pointerEvent.clientX - bounds.left, bounds.width, tooltip.offsetWidth)}px`;
    tooltip.style.top = `${computeOffset(this.#pointerEvent.clientY - bounds.top, bounds.height, tooltip.offsetHeight)}px`;
  }

  #describeOwner(point) {
    const { game, frame } = this.view;
    const owner = game.seats[game.frames[frame].players.findIndex(({ territory }) => territory.has(pointToCell(point)))];
    return `(${point.join(", ")}) ${owner ? `seat ${owner.key}'s territory` : "neutral"}`;
  }
}

/** @returns {number} the tooltip's offset along one axis, on the side of the pointer that faces the board's center */
function computeOffset(pointerOffset, boardSize, tooltipSize) {
  if (pointerOffset > boardSize / 2) return Math.max(pointerOffset - tooltipSize - POINTER_GAP_PIXELS, 0);
  return Math.min(pointerOffset + POINTER_GAP_PIXELS, boardSize - tooltipSize);
}
