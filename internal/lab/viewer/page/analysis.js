// Fetches and renders the adviser's analysis of the selected seat's move. The adviser is the bot that rates moves.

import { createComparisonRenderer } from "comparison.js";
import { getById, memoizeRender, setTextOrHide } from "dom.js";
import { describeMatrixCell, renderHeatMap } from "heat-map.js";
import { sendRequest } from "http.js";
import { createPredictionOverlays, renderPredictions } from "predictions.js";
import { highlightRoute, renderRouteTable } from "route-table.js";

export class AnalysisPanel {
  /** The latest response, which is stale if its `query` differs from `#query`. @type {{query?: string, result?: any, error?: string}} */
  #response = {};
  #isFetching = false;
  /** True from when the user turns the analysis on until its first response arrives. */
  #shouldScrollIntoView = false;
  /** @type {import("route-table.js").Route | undefined} */
  #selectedRoute;
  #renderComparison = createComparisonRenderer(getById("analysis-comparison"));

  /** @param {import("view-state.js").ViewState} view @param {import("review.js").ReviewPanel} review */
  constructor(view, review) {
    this.view = view;
    this.review = review;
    getById("analyse").onchange = () => this.toggleAnalysis();
    getById("heat-map-select").onchange = ({ target }) => view.update({ isAnalysisOn: true, heatMap: target.value });
  }

  toggleAnalysis() {
    if (!this.view.game.hasServer) return;
    this.#shouldScrollIntoView = !this.view.isAnalysisOn;
    this.#response = {};
    this.view.update({ isAnalysisOn: !this.view.isAnalysisOn, heatMap: "" });
  }

  selectNextHeatMap() {
    const { options, selectedIndex } = getById("heat-map-select");
    if (this.view.game.hasServer) this.view.update({ isAnalysisOn: true, heatMap: options[(selectedIndex + 1) % options.length].value });
  }

  /** The query string of the move to analyze, or undefined if there is none. */
  get #query() {
    return this.view.isAnalysisOn ? this.view.moveQuery : undefined;
  }

  /** The analysis of the current move, or undefined until it has arrived. */
  get #result() {
    return this.#response.query === this.#query ? this.#response.result : undefined;
  }

  get #selectedMatrix() {
    return this.#result?.matrices.find(({ name }) => name === this.view.heatMap);
  }

  /** @returns {import("overlays.js").Overlay[]} */
  get overlays() {
    if (!this.#result || !this.#selectedRoute) return [];
    const claim = { kind: "claim", area: this.#selectedRoute.claim, caption: "the cells it would claim" };
    const route = { kind: "planned", line: [this.#result.head, ...this.#selectedRoute.cells], caption: "the selected route" };
    const predictions = createPredictionOverlays(this.#result.predictions, this.view.game.seats);
    return claim.area.length > 0 ? [claim, ...predictions, route] : [...predictions, route];
  }

  /** @param {import("frames.js").Point} point @returns {string[]} each matrix's value at `point`, if a heat map is shown */
  describeCell(point) {
    const selected = this.#selectedMatrix;
    const matrices = selected ? this.#result.matrices : [];
    return matrices.map((matrix) => (matrix === selected ? "▸ " : "") + describeMatrixCell(matrix, point));
  }

  render() {
    const { game, isAnalysisOn, heatMap } = this.view;
    const isPending = this.#query !== undefined && this.#query !== this.#response.query;
    if (isPending && !this.#isFetching) this.#fetchAnalysis();
    getById("analysis").hidden = !game.hasServer || game.isLive;
    getById("analysis").ariaBusy = isPending;
    getById("analyse").checked = isAnalysisOn;
    getById("heat-map-select").value = heatMap;
    setTextOrHide(getById("verdict"), this.#formatVerdict(isPending));
    // The previous tables remain, dimmed, until the response arrives. This avoids a layout shift.
    this.#renderTables(this.#query && this.#response.result);
    // ReviewPanel already renders the comparison if the move is a reviewed mistake.
    this.#renderComparison(this.#query && !this.review.currentMistake ? this.#response.result?.comparison : undefined);
    highlightRoute(this.#selectedRoute);
    renderHeatMap(this.#selectedMatrix, this.#result?.tick, game.cellWidth / game.speed);
  }

  #renderTables = memoizeRender((result) => {
    renderPredictions(result?.predictions ?? [], this.view.game.seats);
    renderRouteTable(result, (route) => {
      this.#selectedRoute = route;
      this.view.render();
    });
  });

  #formatVerdict(isPending) {
    const { game, isAnalysisOn, seatKey } = this.view;
    if (!isAnalysisOn) return "";
    if (this.#query === undefined) return `Seat ${seatKey} has no move on this tick.`;
    if (isPending) return `Analysing with ${game.adviser}…`;
    return this.#response.error ?? `Tick ${this.#result.tick}: ${this.#result.verdict}.`;
  }

  /** Requests the analysis of the current move. At most one request is in flight, so dragging the scrubber does not queue requests. */
  async #fetchAnalysis() {
    const query = this.#query;
    this.#isFetching = true;
    try {
      this.#response = { query, result: await (await sendRequest(`analysis?${query}`)).json() };
    } catch (error) {
      this.#response = { query, error: `The analysis failed: ${error.message}.` };
    }
    this.#isFetching = false;
    this.#selectedRoute = this.#response.result?.options[0]?.routes[0];
    this.view.render();
    if (this.#shouldScrollIntoView) getById("analysis").scrollIntoView({ block: "nearest" });
    this.#shouldScrollIntoView = false;
  }
}
