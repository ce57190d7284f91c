// The line chart of scores or projected final scores by tick, with a marker for each of the selected seat's mistakes.
// All positions are percentages, so a resize needs no re-render.

import { createBadge, createHtml, createSvg, getById, memoizeRender, setText } from "dom.js";
import { formatLinePath } from "overlays.js";

/** @typedef {number[][]} Series [tick, points] pairs */

const DASH_PATTERNS = ["", "7 3", "2 2", "9 3 2 3", "4 4", "12 2"];
const X_LABEL_COUNT = 5;
const Y_LABEL_COUNT = 4;
/** The minimum distance between two seats' badges, in percent of the chart's height. */
const MIN_BADGE_GAP = 13;

const CHARTS = {
  scores: { buildSeries: buildScoreSeries, caption: "Points scored so far, by tick." },
  prospects: { buildSeries: buildProjectionSeries, caption: "The expected final score, at the game's average scoring rate." },
};

export class Chart {
  /** @param {import("view-state.js").ViewState} view */
  constructor(view) {
    this.view = view;
    this.game = view.game;
    getById("chart-selector").onchange = ({ target }) => view.update({ chart: target.value });
    getById("plot").onclick = ({ clientX }) => {
      const { left, width } = getById("plot").getBoundingClientRect();
      const [firstTick, lastTick] = this.#tickRange;
      const tick = Math.round(firstTick + ((clientX - left) / width) * (lastTick - firstTick));
      if (!this.game.isLive) view.navigateTo(this.game.findFrame(tick));
    };
  }

  /** The first and the last tick of the x axis. */
  get #tickRange() {
    const firstTick = this.game.frames[0].tick;
    return [firstTick, Math.max(this.game.isLive ? this.game.match.endTick : this.game.frames.at(-1).tick, firstTick + 1)];
  }

  #scaleX(tick) {
    const [firstTick, lastTick] = this.#tickRange;
    return ((tick - firstTick) / (lastTick - firstTick)) * 100;
  }

  render() {
    const { chart, seat, tick } = this.view;
    getById("chart-selector").hidden = this.game.isLive;
    getById("chart-selector").elements.chart.value = chart;
    setText(getById("chart-caption"), CHARTS[chart].caption);
    this.#renderSeries(chart, seat, this.game.seats[seat].review, this.game.seats);
    getById("cursor").style.translate = `${this.#scaleX(tick)}%`;
  }

  #renderSeries = memoizeRender((chart, selectedSeat, review, seats) => {
    const seriesBySeat = seats.map((_, seat) => CHARTS[chart].buildSeries(this.game, seat));
    const values = seriesBySeat.flat().map(([, points]) => points);
    const minPoints = values.reduce((a, b) => Math.min(a, b));
    const maxPoints = values.reduce((a, b) => Math.max(a, b), minPoints + 1);
    const scaleY = (points) => ((points - minPoints) / (maxPoints - minPoints)) * 100;
    const paths = seriesBySeat.map((series, seat) => createSvg("path", {
      class: seat === selectedSeat && "selected", stroke: seats[seat].color, "stroke-dasharray": seat !== selectedSeat && DASH_PATTERNS[seat],
      d: formatLinePath(series.map(([tick, points]) => [this.#scaleX(tick).toFixed(2), scaleY(points).toFixed(2)])),
    }));
    getById("series").replaceChildren(...paths, paths[selectedSeat]); // the duplicate entry makes the selected path the last child, so it is drawn on top
    const createXLabel = (tick) => createHtml("span", { class: "x-label", style: `left: ${this.#scaleX(tick)}%` }, tick);
    const createGridLine = (points) => createHtml("span", { class: "grid-line", style: `bottom: ${scaleY(points)}%` }, createHtml("span", {}, points));
    getById("axes").replaceChildren(
      ...chooseAxisValues(...this.#tickRange, X_LABEL_COUNT).map(createXLabel),
      ...chooseAxisValues(minPoints, maxPoints, Y_LABEL_COUNT).map(createGridLine),
    );
    getById("series-labels").replaceChildren(...createSeriesLabels(seats, seriesBySeat.map((series) => scaleY(series.at(-1)[1]))));
    const createMarker = (mistake) => this.#createMistakeMarker(mistake, scaleY(getPointsAt(seriesBySeat[selectedSeat], mistake.tick)));
    getById("mistake-markers").replaceChildren(...(review?.mistakes ?? []).map(createMarker));
  });

  /** @param {import("review.js").Mistake} mistake @param {number} yPercent */
  #createMistakeMarker({ tick, loss, reason_text: reason }, yPercent) {
    const onclick = (event) => {
      event.stopPropagation();
      this.view.navigateTo(this.game.findFrame(tick));
    };
    const title = `Tick ${tick}: ${Math.round(loss)} points lost${reason ? `, ${reason}` : ""}`;
    return createHtml("button", { title, onclick, tabindex: -1, style: `left: ${this.#scaleX(tick)}%; bottom: ${yPercent}%` }, "▼");
  }
}

/** @returns {Series} the seat's score by tick, as a step function */
function buildScoreSeries(game, seat) {
  const series = [[game.frames[0].tick, game.getScore(0, seat)]];
  game.frames.forEach(({ tick }, frame) => {
    const [previousScore, score] = [series.at(-1)[1], game.getScore(frame, seat)];
    if (score !== previousScore || frame === game.lastFrame) series.push([tick, previousScore], [tick, score]);
  });
  return series;
}

/** @returns {Series} */
function buildProjectionSeries(game, seat) {
  const { prospects } = game.seats[seat];
  return prospects ? prospects.ticks.map((tick, i) => [tick, prospects.points[i]]) : buildScoreSeries(game, seat);
}

/** @param {Series} series @param {number} tick */
const getPointsAt = (series, tick) => (series.findLast(([sampleTick]) => sampleTick <= tick) ?? series[0])[1];

/** @returns {number[]} about `targetCount` evenly spaced values from `min` to `max`, whose step is 1, 2 or 5 times a power of ten */
function chooseAxisValues(min, max, targetCount) {
  const minStep = Math.max((max - min) / targetCount, 1);
  const power = 10 ** Math.floor(Math.log10(minStep));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= minStep);
  const values = [];
  for (let value = Math.ceil(min / step) * step; value <= max; value += step) values.push(value);
  return values;
}

/** Positions each seat's badge as close to its entry in `yPercents` as MIN_BADGE_GAP allows. */
function createSeriesLabels(seats, yPercents) {
  const seatsTopDown = [...seats.keys()].sort((a, b) => yPercents[b] - yPercents[a]);
  let y = Infinity;
  return seatsTopDown.map((seat, rank) => {
    const minY = (seats.length - 1 - rank) * MIN_BADGE_GAP;
    y = Math.max(Math.min(yPercents[seat], y - MIN_BADGE_GAP), minY);
    const label = createBadge(seats[seat]);
    label.style.bottom = `${y}%`;
    return label;
  });
}
