// Synchronizes the URL's hash with the view state, in both directions.

import { getById, setTextOrHide } from "dom.js";

// History updates are slow, and browsers rate-limit them.
const WRITE_INTERVAL_MS = 250;
const PLAYBACK_WRITE_INTERVAL_MS = 1000;

export class UrlHash {
  #throttleTimer = 0;
  #targetHash = "";
  #lastNavigationCount = 0;

  /** @param {import("view-state.js").ViewState} view */
  constructor(view) {
    this.view = view;
    this.defaults = { seat: view.seat, chart: view.chart };
    addEventListener("popstate", () => this.applyHash());
  }

  /** Applies the hash's valid parameters to the view state, and shows an error for each invalid one. */
  applyHash() {
    const { game } = this.view;
    const changes = { ...this.defaults, frame: game.match ? game.lastFrame : 0, isPlaying: false, isAnalysisOn: false, heatMap: "" };
    const errors = [];
    for (const [name, value] of new URLSearchParams(game.isLive ? "" : location.hash.slice(1))) {
      try {
        Object.assign(changes, parseParameter(game, name, value));
      } catch (error) {
        errors.push(`Ignored ${name}=${value} in the URL: ${error.message}.`);
      }
    }
    this.view.update(changes);
    setTextOrHide(getById("url-error"), errors.join(" ")); // must follow view.update, because render() may clear this element
  }

  render() {
    if (this.view.game.isLive) return;
    const hash = this.#formatHash();
    if (this.#lastNavigationCount !== this.view.navigationCount && hash !== this.#targetHash) {
      this.#writeHash();
      history.pushState(null, "", hash);
    }
    if (hash !== this.#targetHash) setTextOrHide(getById("url-error"), "");
    this.#lastNavigationCount = this.view.navigationCount;
    this.#targetHash = hash;
    getById("permalink").href = hash;
    if (!this.#throttleTimer) this.#writeHashThrottled();
  }

  #formatHash() {
    const { tick, seatKey, isAnalysisOn, heatMap, chart } = this.view;
    const parameters = new URLSearchParams({ tick, seat: seatKey });
    if (isAnalysisOn) parameters.set("analyse", "1");
    if (heatMap) parameters.set("heat", heatMap);
    if (chart !== this.defaults.chart) parameters.set("chart", chart);
    return `#${parameters}`;
  }

  #writeHash() {
    if (location.hash !== this.#targetHash) history.replaceState(null, "", this.#targetHash);
  }

  #writeHashThrottled() {
    this.#throttleTimer = 0;
    if (location.hash === this.#targetHash) return;
    this.#writeHash();
    this.#throttleTimer = setTimeout(() => this.#writeHashThrottled(), this.view.isPlaying ? PLAYBACK_WRITE_INTERVAL_MS : WRITE_INTERVAL_MS);
  }
}

/** @param {import("game.js").Game} game @param {string} name @param {string} value @returns {object} changes to the view state */
function parseParameter(game, name, value) {
  switch (name) {
    case "tick":
      return { frame: parseTick(game, value) };
    case "seat":
      return { seat: parseSeat(game, value) };
    case "chart":
      return { chart: parseChoice(["scores", "prospects"], value) };
    case "analyse":
      requireServer(game);
      return { isAnalysisOn: parseChoice(["0", "1"], value) === "1" };
    case "heat":
      requireServer(game);
      return { isAnalysisOn: true, heatMap: parseChoice([...getById("heat-map-select").options].map((option) => option.value), value) };
    default:
      throw new Error("expected the parameter tick, seat, chart, analyse or heat");
  }
}

/** @returns {number} a frame index */
function parseTick(game, value) {
  const [firstTick, lastTick] = [game.frames[0].tick, game.frames[game.lastFrame].tick];
  const tick = /^\d+$/.test(value) ? Number(value) : NaN;
  if (!(tick >= firstTick && tick <= lastTick)) throw new Error(`expected a tick from ${firstTick} to ${lastTick}`);
  return game.findFrame(tick);
}

/** @returns {number} a seat index */
function parseSeat(game, value) {
  const seat = game.seats.find(({ key }) => key === value) ?? game.seats.find(({ name }) => name === value);
  if (!seat) throw new Error(`expected a bot's name or one of ${game.seats.map(({ key }) => key).join(", ")}`);
  return game.seats.indexOf(seat);
}

function parseChoice(choices, value) {
  if (!choices.includes(value)) throw new Error(`expected one of ${choices.filter(Boolean).join(", ")}`);
  return value;
}

function requireServer(game) {
  if (!game.hasServer) throw new Error("an exported page has no analysis");
}
