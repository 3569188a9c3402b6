// One result: why it stands as it does, its pictures, and the way to accept it.
import { go } from "page/address.js";
import { decisionButton, undecidedLike } from "page/decisions.js";
import { byId, fill, h, messageOf, toggle } from "page/dom.js";
import { figuresCard, gateLine } from "page/figures.js";
import { groupOf, nameOf, report, statusDot, statusOf } from "page/report.js";
import { catchUp, fetchPictures } from "page/review.js";
import { Viewer } from "page/viewer.js";

/** @import { Decisions } from "page/decisions.js" */
/** @import { Child } from "page/dom.js" */
/** @import { PicturesAndFiles, Row, Status } from "page/report.js" */

/** @type {Partial<Record<Status, string>>} */
const STANDINGS = {
  changed: "It passes, but its pixels are not what they were when the golden was accepted.",
  accepted: "This frame is now the golden, and the case has been checked again.",
  rejected: "Rejected. The case fails until the renderer is put right.",
};

export class CaseView {
  node = byId("case");
  /** @type {Viewer | null} */
  viewer = null;
  /** It settles when the pictures are on the screen, or cannot be. */
  ready = Promise.resolve();
  /** @type {Row | undefined} */
  #row;

  /** @param {(row: Row) => void} onSelect @param {Decisions | null} decisions */
  constructor(onSelect, decisions) {
    this.onSelect = onSelect;
    this.decisions = decisions;
  }

  /** @param {Row | undefined} row */
  show(row) {
    if (row && row === this.#row) return this.viewer?.arrange();
    [this.#row, this.viewer] = [row, null];
    if (row) this.ready = this.#draw(row, false);
    else
      fill(this.node, h("p", { class: "empty" }, report.rows.length ? "No result matches." : "Nothing was compared."));
  }

  /** @param {Row} row @param {boolean} isWhole Every frame of an animation. */
  async #draw(row, isWhole) {
    const [body, cards] = [h("div", { class: "empty late" }, "Loading the pictures…"), h("div", { class: "cards" })];
    this.node.ariaBusy = "true";
    fill(this.node, h("div", { class: "screen" }, this.#header(row), reasons(row), body), cards, gateLine(row));
    this.node.scrollTop = 0;
    const viewer = await this.#load(row, isWhole).catch(
      (error) => `The pictures cannot be shown: ${messageOf(error)}.`,
    );
    if (!body.isConnected) return;
    if (typeof viewer === "string") {
      body.replaceWith(h("p", { class: "empty absent" }, viewer));
      fill(cards, figuresCard(row));
    } else {
      body.replaceWith(viewer.node);
      fill(cards, figuresCard(row), viewer.spread);
      viewer.start();
      this.viewer = viewer;
    }
    this.node.ariaBusy = "false";
  }

  /** The viewer, or why there is none. @param {Row} row @param {boolean} isWhole */
  async #load(row, isWhole) {
    const fetched = () =>
      fetchPictures(row, isWhole).catch(async (error) => {
        // If another tab has moved the review on, this shows the case anew.
        await catchUp();
        throw error;
      });
    /** @type {PicturesAndFiles} */
    const { pictures, files } = report.review ? await fetched() : { pictures: row.exhibit, files: report.prints };
    if (!pictures) {
      const review = `framegate review${row.kind ? " --base REF" : ""} shows every result`;
      return `The pictures were left out to keep this page small; ${row.suite ? review : "compare the two files alone to see them"}.`;
    }
    if (!pictures.shown) throw new Error(pictures.absent);
    const onclick = () => (this.ready = this.#draw(row, true));
    const more = report.review && !isWhole ? h("button", { type: "button", onclick }, "Load all") : null;
    return Viewer.of(row, pictures.shown, files, more);
  }

  /** @param {Row} row */
  #header(row) {
    const status = statusOf(row);
    const sources = report.rows.filter((other) => other.name === row.name && other.suite === row.suite);
    const tab = (/** @type {Row} */ other) =>
      toggle(
        other === row,
        () => this.onSelect(other),
        statusDot(statusOf(other)),
        other.kind ? "golden" : other.source,
      );
    const tabs = sources.sort((a, b) => a.id - b.id).map(tab);
    return h(
      "header",
      {},
      h("span", { class: `badge ${status}` }, row.kind ? `golden ${row.kind}` : status),
      h("h1", { title: nameOf(row) }, row.suite && h("span", {}, `${row.suite}/`), row.name),
      sources.length > 1 && h("div", { class: "segments sources", role: "group", "aria-label": "Sources" }, ...tabs),
      h("div", { class: "actions" }, ...this.#actions(row)),
    );
  }

  /** @param {Row} row */
  #actions(row) {
    const { decisions } = this;
    if (!row.accept) {
      const isPort = row.verdict === "fail" && row.source && row.source !== "reference";
      return [isPort && h("span", { class: "quiet" }, "Only the reference can be accepted")];
    }
    if (!decisions) return [command("Accept with", row.accept)];
    const alike = undecidedLike(row).length;
    // The two that every case has keep their places, so that a click meant for one never lands on another.
    return [
      alike > 1 && decisionButton(`Accept group of ${alike}`, () => decisions.decide("accept", true)),
      decisionButton("Reject", () => decisions.decide("reject")),
      decisionButton("Accept", () => decisions.decide("accept"), true),
    ];
  }
}

/** @param {string} label @param {string} text */
function command(label, text) {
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
  return h("div", { class: "command" }, h("small", {}, label), code, copy);
}

/** @param {string} kind @param {string} label @param {(string | undefined)[]} lines @param {Child[]} more */
function note(kind, label, lines = [], ...more) {
  const text = lines.filter(Boolean).join("\n");
  return text && h("div", { class: `note ${kind}` }, label && h("b", {}, label), h("pre", {}, text, ...more));
}

/** @param {Row} row */
function reasons(row) {
  const [status, group] = [statusOf(row), groupOf(row)];
  const link = (/** @type {number} */ number) =>
    h(
      "button",
      {
        type: "button",
        class: "link",
        onclick: () => go({ group: `${number}`, case: "", source: "", name: "", show: "" }),
      },
      "List the group",
    );
  const accept = !report.review && group?.accept && h("span", {}, ". Accept it with ", h("code", {}, group.accept));
  return h(
    "div",
    { class: "reasons" },
    row.beyond && note("beyond", "Stands out", [row.beyond.words], ". ", link(row.beyond.group)),
    group && note("alike", "Group", [group.words], accept, ". ", link(group.number)),
    note(status, "", [STANDINGS[status]]),
    note("hint", "Likely cause", row.hints),
    note(row.kind ? status : row.verdict, row.kind ? "" : "Why", [row.message, ...(row.failures ?? [])]),
    note("hint", "Bus", [row.traffic]),
    note("next", "Next", [row.advice]),
    note("changed", "Warning", row.warnings),
  );
}
