// The selected seat's mistakes. A review is either embedded in the page or requested from the server.

import { createComparisonRenderer, formatPlayedMove } from "comparison.js";
import { createHtml, formatCount, getById, memoizeRender, setText, setTextOrHide } from "dom.js";
import { readEventStream } from "http.js";

/**
 * @typedef {import("frames.js").Point} Point
 * @typedef {import("comparison.js").Comparison &
 *   {tick: number, head: Point, played_route: Point[] | null, better_route: Point[] | null}} Mistake
 * @typedef {{adviser: string, moves: number, loss: number, mistakes: Mistake[], unlisted_mistakes: number}} SeatReview
 */

export class ReviewPanel {
  /** The latest server-sent event of each seat's review request. @type {{doneCount?: number, totalCount?: number, error?: string}[]} */
  #progressBySeat = [];
  #renderComparison = createComparisonRenderer(getById("mistake-comparison"));

  /** @param {import("view-state.js").ViewState} view */
  constructor(view) {
    this.view = view;
    getById("start-review").onclick = () => this.startReview();
  }

  /** @returns {SeatReview | undefined} */
  get #review() {
    return this.view.game.seats[this.view.seat].review;
  }

  get #isRunning() {
    return this.#progressBySeat[this.view.seat]?.totalCount !== undefined && !this.#review;
  }

  /** @returns {Mistake | undefined} undefined unless the current move is a mistake */
  get currentMistake() {
    const { moveTick } = this.view;
    return this.#review?.mistakes.find(({ tick }) => tick === moveTick);
  }

  /** @returns {import("overlays.js").Overlay[]} */
  get overlays() {
    const mistake = this.currentMistake;
    if (!mistake) return [];
    return [
      { kind: "better", line: [mistake.head, ...(mistake.better_route ?? [])], caption: `better: ${mistake.better}` },
      { kind: "played", line: [mistake.head, ...(mistake.played_route ?? [])], caption: `played: ${formatPlayedMove(mistake)}` },
    ];
  }

  async startReview() {
    const { game, seat, seatKey } = this.view;
    if (!game.hasServer || this.#review || this.#isRunning) return;
    const onMessage = (message) => {
      this.#progressBySeat[seat] = message;
      game.seats[seat].review = message.review;
      this.view.render();
      return !message.review && !message.error;
    };
    onMessage({ doneCount: 0, totalCount: 1 });
    this.view.update({ chart: "prospects" });
    await readEventStream(`review?${new URLSearchParams({ seat: seatKey })}`, onMessage).catch((error) => onMessage({ error: error.message }));
  }

  /** @param {number} step 1 for the next mistake by tick, -1 for the previous */
  navigateToAdjacentMistake(step) {
    const { game, tick } = this.view;
    const mistakeTicks = (this.#review?.mistakes ?? []).map((mistake) => mistake.tick).sort((a, b) => step * (a - b));
    const targetTick = mistakeTicks.find((mistakeTick) => step * (mistakeTick - tick) > 0);
    if (targetTick !== undefined) this.view.navigateTo(game.findFrame(targetTick));
  }

  render() {
    const { game, seat, seatKey } = this.view;
    const progress = this.#progressBySeat[seat];
    getById("review").hidden = game.isLive;
    getById("start-review").hidden = !game.hasServer || Boolean(this.#review) || this.#isRunning;
    setText(getById("start-review"), `Review seat ${seatKey}`);
    getById("review-progress").hidden = !this.#isRunning;
    if (this.#isRunning) getById("review-progress").value = progress.doneCount / progress.totalCount || 0;
    setTextOrHide(getById("review-summary"), this.#formatStatus());
    this.#renderMistakes(this.#review);
    setTextOrHide(getById("mistake-detail"), this.currentMistake && describeMistake(this.currentMistake));
    this.#renderComparison(this.currentMistake);
    const currentIndex = this.#review?.mistakes.indexOf(this.currentMistake);
    [...getById("mistakes").tBodies[0].rows].forEach((row, index) => (row.ariaCurrent = index === currentIndex));
  }

  #formatStatus() {
    const { game, seat, seatKey } = this.view;
    if (this.#review) return summarizeReview(seatKey, this.#review);
    if (this.#isRunning) return `Rating seat ${seatKey}'s moves…`;
    if (this.#progressBySeat[seat]?.error) return `The review failed: ${this.#progressBySeat[seat].error}.`;
    if (game.hasServer) return `${game.adviser} rates each move, and lists the costliest.`;
    return `This export has no review of seat ${seatKey}. Export it with --review to add one.`;
  }

  #renderMistakes = memoizeRender((review) => {
    getById("mistake-list").hidden = !review?.mistakes.length;
    getById("mistakes").tBodies[0].replaceChildren(...(review?.mistakes ?? []).map((mistake) => {
      const onclick = () => this.view.navigateTo(this.view.game.findFrame(mistake.tick));
      return createHtml("tr", { onclick },
        createHtml("td", {}, createHtml("button", { class: "link" }, mistake.tick)),
        createHtml("td", {}, formatPlayedMove(mistake)),
        createHtml("td", {}, mistake.better),
        createHtml("td", { class: "number" }, Math.round(mistake.loss)),
        createHtml("td", {}, mistake.reason_text ?? ""));
    }));
  });
}

/** @param {Mistake} mistake */
function describeMistake({ tick, loss, reason_text: reason, detail }) {
  return `The move at tick ${tick} lost ${formatCount(Math.round(loss), "point")}${reason ? `: it ${reason} (${detail})` : ""}.`;
}

/** @param {string} seatKey @param {SeatReview} review */
function summarizeReview(seatKey, { adviser, moves, loss, mistakes, unlisted_mistakes: unlistedCount }) {
  const mistakeCount = mistakes.length + unlistedCount;
  const markerNote = unlistedCount > 0 ? `▼ marks ${mistakes.length} of them` : "▼";
  const findings = mistakeCount > 0 ? `${formatCount(mistakeCount, "clear mistake")} (${markerNote})` : "no clear mistake";
  const totalLoss = formatCount(Math.round(loss), "point");
  return `In ${formatCount(moves, "move")} of seat ${seatKey}, ${adviser} finds ${findings}, and about ${totalLoss} lost in total.`;
}
