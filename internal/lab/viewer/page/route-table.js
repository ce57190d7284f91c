// The table of the routes that the adviser rated, and the descriptions of its columns.

import { createHtml, getById } from "dom.js";

/**
 * @typedef {{kind: string, steps: string, closes: boolean, risk: number, score: number, ticks: number,
 *   terms: {name: string, points: number}[], cells: number[][], claim: number[][]}} Route
 * @typedef {{direction: string, odds: number, value: number | null, routes: Route[]}} Option a candidate move, with the routes that start with it
 * @typedef {object} Column has either `formatOption` or `formatRoute`; both return `false` or `undefined` for an empty cell
 * @property {string} name
 * @property {string} description
 * @property {boolean} [isText] true if the column is left-aligned text, not a number
 * @property {(option: Option) => any} [formatOption]
 * @property {(route: Route) => any} [formatRoute]
 */

/** A risk above this value means that the route cannot return to the player's territory. */
const MAX_FINITE_RISK = 100000;
const NO_BREAK_SPACE = "\u00a0";

/** @type {Column[]} */
const COLUMNS = [
  { name: "move", isText: true, formatOption: (option) => option.direction,
    description: "The first step. The adviser's choice is at the top." },
  { name: "prior", formatOption: (option) => option.odds > 0 && option.odds.toFixed(2),
    description: "The policy network's probability for the move." },
  { name: "value", formatOption: (option) => option.value?.toFixed(1),
    description: "The move's value in points: its total in the comparison table if that is shown, and otherwise the search's estimate. Blank if the move was not evaluated." },
  { name: "kind", isText: true, formatRoute: (route) => route.kind,
    description: "A playout is one continuation that the search simulated. A loop is the best-rated route that closes a tail. A walk closes no tail. A fatal move kills the player immediately." },
  { name: "route", isText: true, formatRoute: (route) => route.steps,
    description: "The route's segments: R1 U7 is one cell right, then seven up." },
  { name: "risk", formatRoute: (route) => (route.risk > MAX_FINITE_RISK ? "no return" : route.risk),
    description: "The number of ticks by which the route returns to the territory too late, in the worst case. 0 is safe. “no return” marks a route that cannot reach the territory." },
  { name: "score", formatRoute: (route) => route.closes && route.score.toFixed(2),
    description: "The sum of the terms, divided by ticks." },
  { name: "ticks", formatRoute: (route) => route.closes && route.ticks,
    description: "The duration of the whole loop, from its start. Blank if the route closes no loop." },
  { name: "terms", isText: true, formatRoute: (route) => route.closes && formatTerms(route),
    description: "The components of the loop's value, in points. Those that round to 0 are omitted." },
];

const TERM_DESCRIPTIONS = {
  points: "The game's points for the cells that the loop captures.",
  bonus: "A reward for nitro and saws, and a penalty for slowdowns.",
  "head-on": "A reward for a head-on collision that the player would win.",
  boundary: "A reward for cells on the boundary of an opponent's territory.",
  remote: "A penalty for neutral cells far from the center.",
  enclose: "A reward for enclosing an opponent's head.",
  chase: "A reward for reaching an opponent's tail, which forces it to return to its territory.",
  breakout: "A reward for an opponent's boundary cells when the player is about to be enclosed.",
};

/** @type {Map<Route, HTMLElement>} */
const rowsByRoute = new Map();

/** @param {any} analysis undefined hides the table @param {(route: Route) => void} onSelect */
export function renderRouteTable(analysis, onSelect) {
  rowsByRoute.clear();
  getById("analysis-tables").hidden = !analysis?.options.length;
  if (getById("analysis-tables").hidden) return;
  for (const option of analysis.options) {
    for (const route of option.routes) rowsByRoute.set(route, createRouteRow(option, route, () => onSelect(route)));
  }
  const headers = COLUMNS.map(({ name, description, isText }) => createHtml("th", { title: description, class: !isText && "number" }, name));
  getById("routes").replaceChildren(createHtml("thead", {}, createHtml("tr", {}, ...headers)), createHtml("tbody", {}, ...rowsByRoute.values()));
  const termNames = analysis.terms_in_play.map((index) => analysis.options[0].routes[0].terms[index].name);
  const definitions = [...COLUMNS, ...termNames.map((name) => ({ name, description: TERM_DESCRIPTIONS[name] ?? "" }))];
  getById("columns").replaceChildren(...definitions.flatMap(({ name, description }) => [createHtml("dt", {}, name), createHtml("dd", {}, description)]));
}

/** @param {Route | undefined} selectedRoute */
export function highlightRoute(selectedRoute) {
  for (const [route, row] of rowsByRoute) row.ariaCurrent = route === selectedRoute;
}

/**
 * Formats the terms of a route's score as one string, because one column for each of the eight terms would not fit beside the board.
 * @param {Route} route
 */
function formatTerms({ terms }) {
  const roundedTerms = terms.map(({ name, points }) => ({ name, points: Number(points.toFixed(1)) }));
  const visibleTerms = roundedTerms.filter(({ points }, index) => index === 0 || points !== 0);
  return visibleTerms.map(({ name, points }) => `${name}${NO_BREAK_SPACE}${points}`).join(", ");
}

function createRouteRow(option, route, onSelect) {
  const cells = COLUMNS.map(({ isText, formatOption, formatRoute }) => {
    const value = formatRoute ? formatRoute(route) : route === option.routes[0] && formatOption(option);
    return createHtml("td", { class: !isText && "number" }, value === false ? "" : (value ?? ""));
  });
  return createHtml("tr", { tabindex: 0, onclick: onSelect, onfocus: onSelect }, ...cells);
}
