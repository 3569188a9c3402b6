// The page as a whole: the list, the two views, and what is selected.
import { CaseView } from "page/case.js";
import { byId, clamp, fill, h, icon, messageOf, refill, toggle } from "page/dom.js";
import { EdgeView } from "page/edges.js";
import { Filters } from "page/filters.js";
import { bindKeys } from "page/keys.js";
import { counted, figure, nameplate, report, statusDot, statusOf, titleOf } from "page/report.js";
import { act } from "page/review.js";
import { Scroller } from "page/scroller.js";
import { MODES } from "page/viewer.js";

/** @import { Row } from "page/report.js" */

const LIST_ROW_PX = 48;

const state = {
  isEdgeView: false,
  /** Those that the filters let through. @type {Row[]} */
  rows: [],
  /** @type {Row | undefined} */
  selected: undefined,
};
const filters = new Filters(() => select(state.selected, false));
const caseView = new CaseView((row) => select(row));
const edgeView = new EdgeView(openWorstEdge);
const list = new Scroller(byId("list"), LIST_ROW_PX, listRow);

/** @param {Row} row @param {number} index */
function listRow(row, index) {
  const { figures } = row;
  const brief = figures?.defects ? counted(figures.defects, "defect") : figures?.differing ? "" : "same";
  const score =
    figures &&
    h("span", { class: "score" }, figures.differing > 0 && h("b", {}, figure(figures.p99)), h("small", {}, brief));
  const place = { id: `result-${row.id}`, "aria-posinset": index + 1, "aria-setsize": state.rows.length };
  const attributes = { role: "option", "aria-selected": row === state.selected, onclick: () => select(row), ...place };
  return h("div", attributes, statusDot(statusOf(row)), nameplate(row), score);
}

/** @param {Row | undefined} row @param {boolean} [isKept] It stays selected even if the filters would hide it. */
function select(row, isKept = true) {
  state.rows = filters.apply(isKept ? row : undefined);
  state.selected = row && state.rows.includes(row) ? row : state.rows[0];
  const { rows, selected, isEdgeView } = state;
  byId("cases").hidden = isEdgeView;
  edgeView.node.hidden = !isEdgeView;
  refill(
    byId("views"),
    toggle(!isEdgeView, () => setView(false), "Cases"),
    toggle(isEdgeView, () => setView(true), "Edges"),
  );
  if (isEdgeView) return edgeView.show(rows, selected);
  list.show(rows, selected);
  list.port.setAttribute("aria-activedescendant", selected ? `result-${selected.id}` : "");
  return caseView.show(selected);
}

/** @param {boolean} isEdgeView */
function setView(isEdgeView) {
  state.isEdgeView = isEdgeView;
  return select(state.selected);
}

/** @param {number} steps */
function move(steps) {
  const rows = state.isEdgeView ? edgeView.rows : state.rows;
  const at = state.selected ? rows.indexOf(state.selected) : -1;
  select(rows[clamp(at + steps, 0, rows.length - 1)], false);
  if (state.isEdgeView) edgeView.show(state.rows, state.selected, true);
}

/** @param {Row} row */
async function openWorstEdge(row) {
  state.selected = row;
  await setView(false);
  if (row.figures?.worst && state.selected === row) caseView.viewer?.inspect(row.figures.worst);
}

/** What depends on the report alone. */
function showReport() {
  document.title = `${report.tally} · framegate`;
  const isGreen = report.troubles.length === 0 && report.rows.every((row) => row.verdict === "pass");
  fill(byId("tally"), statusDot(isGreen ? "pass" : "fail"), report.tally);
  fill(byId("troubles"), ...report.troubles.map(trouble), ...report.warnings.map(warning));
  const bare = report.review ? [] : report.rows.filter((row) => !row.exhibit);
  const passing = bare.filter((row) => row.verdict === "pass").length;
  const omissions = [
    bare.length > passing && `the pictures of ${counted(bare.length - passing, "failing result")}`,
    passing > 0 && `the pictures of ${counted(passing, "passing result")}`,
    report.unlisted > 0 && `the best ${counted(report.unlisted, "result")}, which report.json has`,
  ].filter(Boolean);
  fill(byId("omissions"), omissions.length > 0 && `Left out to keep the page small: ${omissions.join("; ")}.`);
}

/** @param {string} message */
function warning(message) {
  return h("div", { class: "note changed" }, h("b", {}, "Warning"), h("pre", {}, message));
}

/** @param {string} message */
function trouble(message) {
  return h("div", { class: "note error" }, h("b", {}, "Error"), h("pre", {}, message));
}

/** @param {{currentTarget: HTMLButtonElement}} event */
async function checkAgain({ currentTarget: button }) {
  button.disabled = true;
  await act("check").catch((error) => byId("troubles").prepend(trouble(messageOf(error))));
  button.disabled = false;
}

function switchTheme() {
  const root = document.documentElement;
  const isDark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
}

/** Keys act on the pictures only while those are in sight. */
const inSight = () => (state.isEdgeView ? null : caseView);
const viewer = () => inSight()?.viewer;
const decisions = { "Shift+a": () => inSight()?.decide("accept"), "Shift+r": () => inSight()?.decide("reject") };
const showKeys = bindKeys([
  {
    about: "Next and previous result",
    keys: { j: () => move(1), k: () => move(-1), ArrowDown: () => move(1), ArrowUp: () => move(-1) },
  },
  { about: "Filter by name", keys: { "/": () => filters.search.focus() } },
  { about: "Cases or edges", keys: { v: () => setView(!state.isEdgeView) } },
  { about: "Zoom to the worst edge pixel", keys: { Enter: () => state.selected && openWorstEdge(state.selected) } },
  {
    about: MODES.map((mode) => mode.label).join(", "),
    keys: Object.fromEntries(MODES.map((mode, index) => [index + 1, () => viewer()?.setMode(mode)])),
  },
  {
    about: "Defects, edge mask, glass",
    keys: {
      d: () => viewer()?.toggleOverlay("defects"),
      e: () => viewer()?.toggleOverlay("edges"),
      g: () => viewer()?.toggleOverlay("glass"),
    },
  },
  {
    about: "Zoom in and out",
    keys: { "+": () => viewer()?.zoomBy(1), "=": () => viewer()?.zoomBy(1), "-": () => viewer()?.zoomBy(-1) },
  },
  { about: "Native size", keys: { 0: () => viewer()?.zoomTo(1) } },
  {
    about: "Read the next pixel",
    keys: {
      "Shift+ArrowLeft": () => viewer()?.nudge(-1, 0),
      "Shift+ArrowUp": () => viewer()?.nudge(0, -1),
      "Shift+ArrowDown": () => viewer()?.nudge(0, 1),
      "Shift+ArrowRight": () => viewer()?.nudge(1, 0),
    },
  },
  {
    about: "Step and play an animation",
    keys: {
      ArrowLeft: () => viewer()?.film?.step(-1),
      ArrowRight: () => viewer()?.film?.step(1),
      p: () => viewer()?.film?.playOrPause(),
    },
  },
  ...(report.review ? [{ about: "Accept, reject", keys: decisions }] : []),
  { about: "Light or dark", keys: { t: switchTheme } },
]);

document.addEventListener("revised", () => {
  const title = state.selected && titleOf(state.selected);
  showReport();
  filters.listSuites();
  select(report.rows.find((row) => titleOf(row) === title));
});

/** @param {string} label @param {string} path @param {() => void} onclick */
const tool = (label, path, onclick) =>
  h("button", { type: "button", class: "square", title: label, "aria-label": label, onclick }, icon(path));
fill(
  byId("tools"),
  report.review && h("button", { type: "button", onclick: checkAgain }, "Check again"),
  tool("Light or dark", "M13.5 9.5A5.8 5.8 0 0 1 6.5 2.5a5.8 5.8 0 1 0 7 7z", switchTheme),
  tool("Keys", "M1.5 4h13v8.5h-13zM5 10h6M4 7h.1M6.6 7h.1M9.3 7h.1M12 7h.1", showKeys),
);
byId("loading").remove();
showReport();
select(undefined);
