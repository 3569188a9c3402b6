// Narrowing the results by verdict, suite and name.
import { byId, fill, h, refill, toggle } from "page/dom.js";
import { report, statusDot, titleOf } from "page/report.js";

/** @import { Row, Status } from "page/report.js" */

/** @type {[Status, string][]} */
const KINDS = [
  ["error", "Error"],
  ["fail", "Fail"],
  ["missing", "Missing"],
  ["new", "New"],
  ["changed", "Changed"],
  ["pass", "Pass"],
];

/** @param {Row} row @param {Status | null} kind */
function isKind(row, kind) {
  return kind === null || row.verdict === kind || (kind === "changed" && row.changed);
}

export class Filters {
  search = h("input", {
    type: "search",
    placeholder: "Filter by name",
    "aria-label": "Filter by name",
    spellcheck: "false",
  });
  #suite = h("select", { "aria-label": "Suite" });
  #chips = h("div", { class: "chips", role: "group", "aria-label": "Verdict" });
  /** @type {Status | null} */
  #kind = null;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    this.search.addEventListener("input", onChange);
    this.#suite.addEventListener("change", onChange);
    const scope =
      report.filters.length > 0 && h("span", { class: "quiet" }, `This run checked only: ${report.filters.join(", ")}`);
    fill(byId("filters"), this.search, this.#suite, this.#chips, scope);
    this.listSuites();
  }

  listSuites() {
    const suites = [...new Set(report.rows.map((row) => row.suite))].sort();
    const option = (/** @type {string} */ value) =>
      h("option", { value, selected: value === this.#suite.value }, value);
    fill(this.#suite, h("option", { value: "" }, "All suites"), ...suites.map(option));
    this.#suite.hidden = suites.length < 2;
  }

  /** The results that match, and `kept` whether or not it does. @param {Row} [kept] */
  apply(kept) {
    const [words, suite] = [this.search.value.toLowerCase().split(/\s+/), this.#suite.value];
    const isNamed = (/** @type {string} */ title) => words.every((word) => title.includes(word));
    const named = report.rows.filter((row) => (!suite || row.suite === suite) && isNamed(titleOf(row).toLowerCase()));
    /** @param {Status | null} kind @param {string} label */
    const chip = (kind, label) => {
      const count = named.filter((row) => isKind(row, kind)).length;
      const choose = () => {
        this.#kind = kind === this.#kind ? null : kind;
        this.onChange();
      };
      const isOn = kind === this.#kind;
      const tally = h("small", {}, count.toLocaleString("en"));
      return (count > 0 || isOn || !kind) && toggle(isOn, choose, kind && statusDot(kind), label, " ", tally);
    };
    refill(this.#chips, chip(null, "All"), ...KINDS.map(([kind, label]) => chip(kind, label)));
    const matching = new Set(named.filter((row) => isKind(row, this.#kind)));
    return report.rows.filter((row) => row === kept || matching.has(row));
  }
}
