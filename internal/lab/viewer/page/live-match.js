// A match in progress: receives its frames, sends the human player's input, and renders its status.

import { formatCount, getById, setText, setTextOrHide } from "dom.js";
import { readEventStream, sendRequest } from "http.js";
import { bindKeys } from "keyboard.js";
import { formatRank } from "player-table.js";

/**
 * The type of `game.match`; see matchStatus in match.go. The page adds the phase "disconnected".
 * @typedef {{phase: string, humanSeat?: number, ticksPerSecond?: number, endTick: number, saved?: string, error?: string}} MatchStatus
 */

const DIRECTIONS = ["right", "up", "left", "down"];
const STEERING_HELP = "Steer with the arrow keys, or tap toward an edge of the board.";

export class LiveMatch {
  /** Resolves when the first server-sent event arrives. The server resumes a game only while a page is connected. */
  #connected = Promise.withResolvers();
  /** Each request waits for the previous one, so that key presses arrive in order. */
  #lastRequest = this.#connected.promise;

  /** @param {import("view-state.js").ViewState} view */
  constructor(view) {
    this.view = view;
    this.game = view.game;
  }

  /** Receives frames until the match ends. */
  async streamFrames() {
    const { game, view } = this;
    this.#bindControls();
    const onMessage = (pageData) => {
      this.#connected.resolve();
      document.body.dataset.connected = "true";
      game.loadPageData(pageData);
      view.update({ frame: game.lastFrame });
      return game.isLive;
    };
    await readEventStream(`live?from=${game.logFrameCount}`, onMessage).catch(() => {
      game.match = { ...game.match, phase: "disconnected" };
      view.render();
    });
  }

  get #acceptsInput() {
    return this.game.isLive && this.game.match.humanSeat !== undefined;
  }

  #bindControls() {
    const togglePause = () => this.#sendInput(this.game.match.phase === "paused" ? "resume" : "pause");
    const arrowHandlers = DIRECTIONS.map((direction) => [`arrow${direction}`, () => this.#sendInput(`steer?to=${direction}`)]);
    bindKeys({ ...Object.fromEntries(arrowHandlers), " ": togglePause }, () => this.#acceptsInput);
    getById("pause").onclick = togglePause;
    getById("board").addEventListener("pointerdown", (event) => this.#sendInput(`steer?to=${findNearestEdge(event)}`));
    document.addEventListener("visibilitychange", () => document.hidden && this.#sendInput("pause"));
  }

  #sendInput(path) {
    if (!this.#acceptsInput) return;
    // Errors are ignored here, because streamFrames reports a lost connection.
    this.#lastRequest = this.#lastRequest.then(() => sendRequest(path, { method: "POST" })).catch(() => {});
  }

  render() {
    const { match } = this.game;
    getById("match").hidden = !match;
    if (!match) return;
    const canPause = this.#acceptsInput && ["playing", "paused"].includes(match.phase);
    setText(getById("status"), this.#listStatusSentences().filter(Boolean).join(" "));
    setTextOrHide(getById("clock"), this.game.isLive ? this.#formatRemainingTime() : "");
    setTextOrHide(getById("pause"), canPause ? (match.phase === "paused" ? "Resume" : "Pause") : "");
  }

  #formatRemainingTime() {
    const { endTick, ticksPerSecond, phase } = this.game.match;
    const ticks = endTick - this.game.frames.at(-1).tick;
    if (phase === "botsOnly") return `${formatCount(ticks, "tick")} left`;
    const seconds = Math.ceil(ticks / ticksPerSecond);
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")} left`;
  }

  /** @returns {string[]} some entries may be empty */
  #listStatusSentences() {
    const { phase, humanSeat } = this.game.match;
    const { tick } = this.game.frames.at(-1);
    const seatSentence = `You are seat ${this.game.seats[humanSeat]?.key}.`;
    switch (phase) {
      case "waiting":
        return [seatSentence, STEERING_HELP, "The game starts with your first move."];
      case "playing":
        return [seatSentence, STEERING_HELP];
      case "paused":
        return [`Paused at tick ${tick}.`, seatSentence, "Steer or press Space to resume."];
      case "botsOnly":
        return [this.#describeDeath(), "The bots are finishing the game."];
      case "over":
        return ["The game is over.", this.#describeDeath(), this.#describeRank(), this.#describeSaveResult()];
      case "disconnected":
        return [`The connection to paperlab was lost at tick ${tick}.`, "See its terminal for whether it saved the log."];
      default:
        return [`The game was stopped at tick ${tick}.`, this.#describeDeath(), this.#describeSaveResult()];
    }
  }

  #describeDeath() {
    const death = this.game.deaths[this.game.match.humanSeat];
    return death && `You died at tick ${death.tick}: ${death.cause}.`;
  }

  #describeRank() {
    const { game } = this;
    const { humanSeat } = game.match;
    if (humanSeat === undefined) return "";
    const rank = game.getRank(game.lastFrame, humanSeat);
    const isTied = game.seats.some((_, seat) => seat !== humanSeat && game.getRank(game.lastFrame, seat) === rank);
    const points = formatCount(game.getScore(game.lastFrame, humanSeat), "point");
    return `You finished ${isTied ? "tied for " : ""}${formatRank(rank)} of ${game.seats.length}, with ${points}.`;
  }

  #describeSaveResult() {
    const { saved, error } = this.game.match;
    const result = saved ? `The log is saved as ${saved}.` : "Nothing was saved.";
    return error ? `${result} (${error})` : result;
  }
}

/** @param {PointerEvent} event @returns {string} the direction of the board's edge that is nearest to the pointer */
function findNearestEdge({ clientX, clientY }) {
  const { left, top, width, height } = getById("board").getBoundingClientRect();
  const [x, y] = [(clientX - left) / width - 0.5, (clientY - top) / height - 0.5];
  if (Math.abs(x) > Math.abs(y)) return x > 0 ? "right" : "left";
  return y > 0 ? "down" : "up";
}
