// The list of links to the server's other games, with which a "Play on from here" game can be reopened after its tab is closed.

import { createHtml, getById, memoizeRender } from "dom.js";
import { sendRequest } from "http.js";

const POLL_INTERVAL_MS = 1000;

/** Keyed by matchPhase; see match.go. */
const PHASE_DESCRIPTIONS = {
  waiting: "not started", playing: "in progress", paused: "paused", botsOnly: "in progress", over: "over", stopped: "stopped",
};

/** The argument is a JSON string, so that memoizeRender compares the links by value. */
const renderLinks = memoizeRender((linksJson) => {
  const links = JSON.parse(linksJson);
  getById("other-games").hidden = links.length === 0;
  getById("game-links").replaceChildren(...links.map(({ path, title, phase }) => createHtml("li", {},
    createHtml("a", { href: path }, title),
    phase ? ` (${PHASE_DESCRIPTIONS[phase]})` : "")));
});

/**
 * Polls the list of games until the server stops. It does not use server-sent events, because a browser
 * allows only six connections per host, and an event stream would keep one of them open.
 */
export async function pollOtherGames() {
  try {
    renderLinks(await (await sendRequest("other-games")).text());
    setTimeout(pollOtherGames, POLL_INTERVAL_MS);
  } catch {
    renderLinks("[]");
  }
}
