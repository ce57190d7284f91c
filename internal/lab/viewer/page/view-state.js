// The page's UI state. Event handlers update it, and every component renders from it.

export class ViewState {
  /** An index into `game.frames`. */
  frame = 0;
  /** An index into `game.seats`. */
  seat = 0;
  isPlaying = false;
  isAnalysisOn = false;
  /** The name of the matrix that is shown as a heat map, or "". */
  heatMap = "";
  /** @type {"scores" | "prospects"} */
  chart = "scores";
  /** The number of calls to navigateTo. UrlHash watches it to add entries to the browser's history. */
  navigationCount = 0;

  /** @param {import("game.js").Game} game @param {() => void} render renders the whole page */
  constructor(game, render) {
    this.game = game;
    this.render = render;
  }

  get tick() {
    return this.game.frames[this.frame].tick;
  }

  get seatKey() {
    return this.game.seats[this.seat].key;
  }

  /** The tick at which the selected seat's current move started, or undefined if the player is dead. */
  get moveTick() {
    return this.game.findMoveTick(this.frame, this.seat);
  }

  /** The query string that identifies the selected seat's current move in a request. */
  get moveQuery() {
    const tick = this.moveTick;
    return tick === undefined ? undefined : String(new URLSearchParams({ tick, seat: this.seatKey }));
  }

  /** @param {Partial<ViewState>} changes */
  update(changes) {
    Object.assign(this, changes);
    this.frame = this.game.clampFrame(this.frame);
    this.render();
  }

  /** @param {number} frame */
  pauseAt(frame) {
    this.update({ frame, isPlaying: false });
  }

  /** Like pauseAt, but also adds an entry to the browser's history. @param {number} frame @param {number} [seat] */
  navigateTo(frame, seat = this.seat) {
    this.update({ frame, seat, isPlaying: false, navigationCount: this.navigationCount + 1 });
  }
}
