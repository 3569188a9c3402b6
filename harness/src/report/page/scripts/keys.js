// The keyboard, and the sheet that lists it.
import { byId, fill, h } from "page/dom.js";
import { inTurn } from "page/turns.js";

/** @typedef {{about: string, keys: Record<string, () => unknown>, isOnce?: boolean}} Binding With `isOnce`, a held key does not repeat. */

const KEY_FACES = new Map([
  ["Escape", "Esc"],
  ["ArrowUp", "↑"],
  ["ArrowDown", "↓"],
  ["ArrowLeft", "←"],
  ["ArrowRight", "→"],
]);

/**
 * The key as bindings name it. Caps Lock alone must not make an `a` the key that accepts.
 * @param {KeyboardEvent} event
 */
function keyName({ key, shiftKey }) {
  const isShiftable = key.startsWith("Arrow") || /^[a-z]$/i.test(key);
  const name = key.length === 1 ? key.toLowerCase() : key;
  return isShiftable && shiftKey ? `Shift+${name}` : name;
}

/** Whether the control that has the focus has its own use for a key. @param {KeyboardEvent} event */
function isTaken({ target, key }) {
  if (target instanceof HTMLInputElement && target.type === "range") return key.startsWith("Arrow");
  if (target instanceof HTMLInputElement) return key !== "ArrowDown" && key !== "ArrowUp";
  return target instanceof HTMLSelectElement || (target instanceof HTMLButtonElement && key === "Enter");
}

/** @param {(Binding | null)[]} bindings @returns {() => void} What opens the sheet. */
export function bindKeys(bindings) {
  const sheet = /** @type {HTMLDialogElement} */ (byId("help"));
  const openSheet = () => sheet.showModal();
  /** @type {Binding[]} */
  const all = [...bindings.filter((binding) => binding !== null), { about: "These keys", keys: { "?": openSheet } }];
  const face = (/** @type {string} */ name) =>
    h("kbd", {}, name.replace(/\w+$/, (key) => KEY_FACES.get(key) ?? key).replace("Shift+", "⇧ "));
  const lines = all.flatMap(({ about, keys }) => [h("dt", {}, about), h("dd", {}, ...Object.keys(keys).map(face))]);
  fill(sheet, h("h2", {}, "Keys"), h("dl", {}, ...lines));
  sheet.addEventListener("click", () => sheet.close());

  const byKey = new Map(all.flatMap((binding) => Object.keys(binding.keys).map((key) => [key, binding])));
  document.addEventListener("keydown", (event) => {
    if (event.target instanceof HTMLInputElement && ["Enter", "Escape"].includes(event.key)) return event.target.blur();
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented || isTaken(event)) return;
    const binding = byKey.get(keyName(event));
    if (!binding || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    if (!(binding.isOnce && event.repeat)) inTurn(binding.keys[keyName(event)]);
  });
  return openSheet;
}
