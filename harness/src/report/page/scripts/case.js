// One result: why it stands as it does, its pictures, and the way to accept it.
import { byId, fill, h, messageOf, toggle } from "page/dom.js";
import { figuresCard, gateLine } from "page/figures.js";
import { nameOf, report, statusDot, statusOf } from "page/report.js";
import { act, fetchPictures } from "page/review.js";
import { Viewer } from "page/viewer.js";

/** @import { PicturesAndFiles, Row, Status } from "page/report.js" */

/** @type {Partial<Record<Status, string>>} */
const STANDINGS = {
  changed: "It passes, but its pixels are not what they were when the golden was accepted.",
  accepted: "This frame is now the golden, and the case has been checked again.",
  rejected: "Rejected. The golden is as it was, and the case fails until the renderer is put right.",
};

export class CaseView {
  node = byId("case");
  /** @type {Viewer | null} */
  viewer = null;
  /** @type {Row | undefined} */
  #row;
  #refusal = h("div");
  #accept = h("button");
  #isDeciding = false;

  /** @param {(row: Row) => void} onSelect */
  constructor(onSelect) {
    this.onSelect = onSelect;
  }

  /** @param {Row | undefined} row @param {boolean} [isWhole] */
  async show(row, isWhole = false) {
    if (row && row === this.#row && !isWhole) return;
    [this.#row, this.viewer] = [row, null];
    if (!row)
      return fill(
        this.node,
        h("p", { class: "empty" }, report.rows.length ? "No result matches." : "Nothing was compared."),
      );
    const [body, cards] = [h("div", { class: "empty late" }, "Loading the pictures…"), h("div", { class: "cards" })];
    this.#refusal = h("div", { class: "note refusal", role: "alert" });
    this.node.ariaBusy = "true";
    fill(this.node, this.#header(row), this.#refusal, reasons(row), body, cards, gateLine(row));
    const viewer = await this.#load(row, isWhole).catch(
      (error) => `The pictures cannot be shown: ${messageOf(error)}.`,
    );
    if (!body.isConnected) return;
    if (typeof viewer === "string") {
      body.replaceWith(h("p", { class: "empty absent" }, viewer));
      fill(cards, figuresCard(row));
    } else {
      body.replaceWith(viewer.node);
      fill(cards, figuresCard(row), viewer.spread, viewer.defects);
      viewer.start();
      this.viewer = viewer;
      // Nothing is accepted unseen.
      this.#accept.disabled = !viewer.has.frame;
    }
    this.node.ariaBusy = "false";
  }

  /** @param {"accept" | "reject"} verb */
  async decide(verb) {
    const [row, refusal] = [this.#row, this.#refusal];
    if (!report.review || !row?.accept || this.#isDeciding || (verb === "accept" && this.#accept.disabled)) return;
    this.#isDeciding = true;
    document.body.classList.add("deciding");
    try {
      await act(verb, row);
    } catch (error) {
      // The reader may have moved on, and must still hear of it.
      const shown = refusal.isConnected ? refusal : this.#refusal;
      fill(shown, h("b", {}, `${nameOf(row)} was not ${verb}ed`), h("pre", {}, messageOf(error)));
    }
    this.#isDeciding = false;
    document.body.classList.remove("deciding");
  }

  /** The viewer, or why there is none. @param {Row} row @param {boolean} isWhole */
  async #load(row, isWhole) {
    /** @type {PicturesAndFiles} */
    const { pictures, files } = report.review ? await fetchPictures(row, isWhole) : { pictures: row.exhibit, files: report.prints };
    if (!pictures) {
      const how = row.suite ? "framegate review shows every result" : "compare the two files alone to see them";
      return `The pictures were left out to keep this page small; ${how}.`;
    }
    if (!pictures.shown) throw new Error(pictures.absent);
    const more =
      report.review && !isWhole
        ? h("button", { type: "button", onclick: () => this.show(row, true) }, "Load all")
        : null;
    return Viewer.of(row, pictures.shown, files, more);
  }

  /** @param {Row} row */
  #header(row) {
    const status = statusOf(row);
    const sources = report.rows.filter((other) => other.name === row.name && other.suite === row.suite);
    const tabs = sources
      .sort((a, b) => a.id - b.id)
      .map((other) => toggle(other === row, () => this.onSelect(other), statusDot(statusOf(other)), other.source));
    return h(
      "header",
      {},
      h("span", { class: `badge ${status}` }, status),
      h("h1", {}, row.suite && h("span", {}, `${row.suite}/`), row.name),
      sources.length > 1 && h("div", { class: "segments sources", role: "group", "aria-label": "Sources" }, ...tabs),
      h("div", { class: "actions" }, ...this.#actions(row)),
    );
  }

  /** @param {Row} row */
  #actions(row) {
    if (!row.accept) {
      const isPort = row.verdict === "fail" && row.source && row.source !== "reference";
      return [isPort && h("span", { class: "quiet" }, "Only the reference can be accepted")];
    }
    if (!report.review) return [command(row.accept)];
    const onclick = () => this.decide("accept");
    this.#accept = h("button", { type: "button", class: "primary", disabled: true, onclick }, "Accept");
    return [h("button", { type: "button", onclick: () => this.decide("reject") }, "Reject"), this.#accept];
  }
}

/** @param {string} text */
function command(text) {
  const code = h("code", {}, text);
  const copy = h("button", { type: "button" }, "Copy");
  copy.addEventListener("click", async () => {
    getSelection()?.selectAllChildren(code);
    // Where the clipboard is closed to the page, the command is at least selected.
    await navigator.clipboard?.writeText(text).then(
      () => (copy.textContent = "Copied"),
      () => {},
    );
  });
  return h("div", { class: "command" }, h("small", {}, "Accept with"), code, copy);
}

/** @param {Row} row */
function reasons(row) {
  const status = statusOf(row);
  /** @param {string} kind @param {string} label @param {(string | undefined)[]} lines */
  const note = (kind, label, lines = []) =>
    lines.some(Boolean) &&
    h("div", { class: `note ${kind}` }, label && h("b", {}, label), h("pre", {}, lines.filter(Boolean).join("\n")));
  return h(
    "div",
    { class: "reasons" },
    note(status, "", [STANDINGS[status]]),
    note(row.verdict, "Why", [row.message, ...(row.failures ?? [])]),
    note("hint", "Likely cause", row.hints),
    note("changed", "Warning", row.warnings),
  );
}
