// The buttons that navigate to each death, each disconnection and the largest captures.

import { createBadge, createHtml, getById, memoizeRender } from "dom.js";

/** @typedef {{kind: string, frame: number, seat: number, label: string, description: string, points?: number}} GameEvent */

const MAX_CAPTURE_COUNT = 8;

export class EventButtons {
  /** @type {GameEvent[]} */
  #events = [];

  /** @param {import("view-state.js").ViewState} view */
  constructor(view) {
    this.view = view;
  }

  /**
   * Navigates to the next or previous event of `kind`. Events on the same tick are visited in seat order.
   * @param {string} kind @param {number} step 1 for the next event, -1 for the previous
   */
  navigateToAdjacentEvent(kind, step) {
    const events = this.#events.filter((event) => event.kind === kind);
    if (step < 0) events.reverse();
    const currentIndex = events.findIndex((event) => this.#isCurrent(event));
    const target = currentIndex >= 0 ? events[currentIndex + 1] : events.find(({ frame }) => step * (frame - this.view.frame) >= 0);
    if (target) this.view.navigateTo(target.frame, target.seat);
  }

  #isCurrent({ frame, seat }) {
    return frame === this.view.frame && seat === this.view.seat;
  }

  render() {
    this.#renderButtons(this.view.game.isLive);
    this.#events.forEach((event, index) => (getById("event-buttons").children[index].ariaCurrent = this.#isCurrent(event)));
  }

  #renderButtons = memoizeRender((isLive) => {
    const { game } = this.view;
    this.#events = isLive ? [] : findEvents(game);
    getById("event-buttons").replaceChildren(...this.#events.map(({ kind, frame, seat, label, description }) => createHtml("button", {
      class: kind,
      title: `Tick ${game.frames[frame].tick}: seat ${game.seats[seat].key} ${description}`,
      onclick: () => this.view.navigateTo(frame, seat),
    }, createBadge(game.seats[seat]), label)));
  });
}

/** @param {import("game.js").Game} game @returns {GameEvent[]} sorted by `frame`, which is the last frame before the event */
function findEvents(game) {
  const seats = [...game.seats.keys()];
  const captures = seats.flatMap((seat) => [...findCaptures(game, seat)]).sort((a, b) => b.points - a.points);
  const otherEvents = seats.flatMap((seat) => [...findDisconnectionAndDeath(game, seat)]);
  return [...otherEvents, ...captures.slice(0, MAX_CAPTURE_COUNT)].sort((a, b) => a.frame - b.frame || a.seat - b.seat);
}

function* findCaptures(game, seat) {
  for (let frame = 0; frame < game.lastFrame; frame++) {
    const [before, after] = [game.frames[frame].players[seat], game.frames[frame + 1].players[seat]];
    const points = after.score - before.score;
    if (before.alive && after.territory.size > before.territory.size && points > 0) {
      yield { kind: "capture", frame, seat, points, label: `+${points}`, description: `captures for ${points} points` };
    }
  }
}

function* findDisconnectionAndDeath(game, seat) {
  for (const { tick, disconnected } of game.seats[seat].faults ?? []) {
    if (disconnected) yield { kind: "disconnection", frame: game.findFrame(tick), seat, label: "⚠", description: "is disconnected" };
  }
  const death = game.deaths[seat];
  if (death) yield { kind: "death", frame: death.frame, seat, label: "†", description: `dies: ${death.cause}` };
}
