// Keyboard shortcuts.

/** Matches the elements that the Space key activates. */
const SPACE_TARGET_SELECTOR = "button, select, summary, input[type=checkbox], tr";

/** True if the focus was last moved by a click or a tap, not by Tab. Space then runs its shortcut instead of activating the focused control. */
let isFocusFromPointer = false;
addEventListener("pointerdown", () => (isFocusFromPointer = true));
addEventListener("keydown", ({ key }) => key === "Tab" && (isFocusFromPointer = false));

/** @param {KeyboardEvent} event @returns {string} the key in lower case; on a non-Latin layout, the QWERTY key at the same position */
function getKeyName({ key, code }) {
  const isAscii = /^[ -~]+$/.test(key);
  return (isAscii ? key : code.replace(/^Key|^Digit/, "")).toLowerCase();
}

/**
 * @param {Record<string, (isShiftDown: boolean) => void>} handlers keyed by the result of getKeyName
 * @param {() => boolean} isEnabled called on each key press
 */
export function bindKeys(handlers, isEnabled) {
  addEventListener("keydown", (event) => {
    const name = getKeyName(event);
    const spaceTarget = name === " " ? event.target.closest(SPACE_TARGET_SELECTOR) : null;
    const isHandledByBrowser = event.ctrlKey || event.metaKey || event.altKey || (spaceTarget && !isFocusFromPointer);
    if (isHandledByBrowser || !Object.hasOwn(handlers, name) || !isEnabled()) return;
    event.preventDefault();
    spaceTarget?.blur(); // a focused control may also be activated on keyup
    handlers[name](event.shiftKey);
  });
}
