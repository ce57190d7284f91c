// The "Play on from here" form, which starts a new game at the current move.

import { getById, setText } from "dom.js";

export class PlayOnForm {
  /** @param {import("view-state.js").ViewState} view @param {import("review.js").ReviewPanel} review */
  constructor(view, review) {
    this.view = view;
    this.review = review;
    getById("commands").onclick = ({ target }) => target.closest("button") && copyCommand(target.closest("div"));
    // Only the first click of a double click submits the form.
    getById("play-on-form").onclick = (event) => {
      if (event.detail > 1) event.preventDefault();
    };
  }

  render() {
    const { game, seatKey, moveTick } = this.view;
    const betterMove = this.review.currentMistake?.better;
    getById("play-on").hidden = game.isLive || moveTick === undefined;
    if (getById("play-on").hidden) return;
    setText(getById("play-on-caption"), `A new game from tick ${moveTick}.`);

    const form = getById("play-on-form");
    form.hidden = !game.hasServer;
    form.elements.tick.value = moveTick;
    form.elements.seat.value = seatKey;
    form.elements.move.value = betterMove ?? "";
    setText(getById("play-as-human"), `Play seat ${seatKey} yourself`);
    setText(getById("play-as-adviser"), `Let ${game.adviser} play it${betterMove ? `, going ${betterMove}` : ""}`);

    if (!game.quotedPath) return;
    const startFlags = `--from=${game.quotedPath} --tick ${moveTick}`;
    const { quotedKey } = game.seats[this.view.seat];
    getById("commands").hidden = false;
    setText(getById("play-command"), `paperlab play ${startFlags} --seat ${quotedKey}`);
    setText(getById("match-command"), `paperlab match ${startFlags}${betterMove ? ` --move ${quotedKey}=${betterMove}` : ""} --view`);
  }
}

/** Copies the command in `row` to the clipboard, and selects its text in case the browser denies clipboard access. @param {HTMLElement} row */
function copyCommand(row) {
  const command = row.querySelector("code");
  getSelection().selectAllChildren(command);
  navigator.clipboard?.writeText(command.textContent).catch(() => {});
}
