// The adviser's predicted route for each opponent, and the accuracy of the predictions of that opponent's earlier moves.

import { createBadge, createHtml, formatCount, getById } from "dom.js";

/**
 * @typedef {import("frames.js").Point} Point
 * @typedef {import("game.js").Seat} Seat
 * @typedef {{seat: string, predictor: string, moves: number, correct: number, steps: string, from: Point, cells: Point[]}} Prediction
 */

/** @param {Seat[]} seats @param {Prediction} prediction @returns {Seat} */
const findSeat = (seats, prediction) => seats.find(({ key }) => key === prediction.seat);

/** @param {Prediction[]} predictions @param {Seat[]} seats @returns {import("overlays.js").Overlay[]} */
export const createPredictionOverlays = (predictions, seats) => predictions.map((prediction) => ({
  kind: "predicted",
  line: [prediction.from, ...prediction.cells],
  color: findSeat(seats, prediction).color,
  caption: "an opponent's predicted route",
}));

/** @param {Prediction[]} predictions @param {Seat[]} seats */
export function renderPredictions(predictions, seats) {
  getById("predictions").hidden = predictions.length === 0;
  getById("prediction-rows").replaceChildren(...predictions.map((prediction) => createHtml("tr", {},
    createHtml("td", {}, createBadge(findSeat(seats, prediction))),
    createHtml("td", {}, prediction.steps),
    createHtml("td", {}, prediction.predictor),
    createHtml("td", {}, formatAccuracy(prediction)))));
}

/** @param {Prediction} prediction @returns {string} */
function formatAccuracy({ moves, correct }) {
  return moves === 0 ? "no moves observed" : `${Math.round((100 * correct) / moves)}% of ${formatCount(moves, "move")}`;
}
