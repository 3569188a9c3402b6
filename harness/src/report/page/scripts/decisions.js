// Accepting and rejecting in `framegate review`: one case, its group, or all that is filtered.
import { place } from "page/address.js";
import { byId, fill, h, messageOf } from "page/dom.js";
import { matching } from "page/filters.js";
import { hush, tell } from "page/notices.js";
import { counted, groupOf, isUndecided, nameOf, report, titleOf } from "page/report.js";
import { act, catchUp } from "page/review.js";
import { dropWaiting, exclusively, inTurn } from "page/turns.js";

/** @import { Row } from "page/report.js" */

/**
 * @typedef {object} Desk What decisions need of the page.
 * @property {() => Row | undefined} selected The row whose case is in sight.
 * @property {(row: Row) => void} select
 * @property {() => Promise<boolean>} isFrameShown It waits for the pictures.
 */

/** The rows that a decision on this row's group is about. @param {Row} row */
export function undecidedLike(row) {
  const group = groupOf(row);
  return group ? report.rows.filter((other) => groupOf(other) === group && isUndecided(other)) : [];
}

/** A button that waits its turn. @param {string} label @param {() => unknown} action */
export function decisionButton(label, action, isPrimary = false) {
  // The next case takes the place of this one at once, and the second click would decide it unseen.
  const onclick = (/** @type {MouseEvent} */ { detail }) =>
    inTurn(detail === 2 ? () => tell("A double click counts once") : action);
  return h("button", { type: "button", class: isPrimary && "primary", onclick }, label);
}

export class Decisions {
  #otherTabs = new BroadcastChannel(location.pathname);

  /** @param {Desk} desk */
  constructor(desk) {
    this.desk = desk;
    const refresh = () => inTurn(() => exclusively(catchUp));
    this.#otherTabs.addEventListener("message", refresh);
    addEventListener("focus", refresh);
  }

  /** @param {"accept" | "reject"} verb @param {boolean} [isOfGroup] */
  decide(verb, isOfGroup = false) {
    const row = this.desk.selected();
    const rows = row && isOfGroup ? undecidedLike(row) : row?.accept ? [row] : [];
    if (!row || rows.length === 0) {
      const why = isOfGroup
        ? "It is in no group with undecided cases."
        : "Only a reference frame that is new or fails is.";
      return tell(`${row ? titleOf(row) : "This"} is not on offer${isOfGroup ? " as a group" : ""}`, why);
    }
    const subject = isOfGroup ? `Group ${groupOf(row)?.number}` : nameOf(row);
    return this.#attempt(`${subject} was not ${verb}ed`, async () => {
      const isShown = await this.desk.isFrameShown();
      if (verb === "accept" && !isShown)
        throw new Error("its frame could not be shown, and nothing is accepted unseen");
      await this.#send(verb, rows, row);
    });
  }

  /** Asks first, since not all of these have been on the screen. */
  acceptFiltered() {
    const rows = matching(place).filter(isUndecided);
    const differences = new Set(rows.map((row) => groupOf(row) ?? row)).size;
    const outliers = rows.filter((row) => row.beyond).map(nameOf);
    const dialog = /** @type {HTMLDialogElement} */ (byId("confirm"));
    const answer = (/** @type {string} */ value) => () => dialog.close(value);
    fill(
      dialog,
      h("h2", {}, `Accept ${counted(rows.length, "frame")}?`),
      h(
        "p",
        {},
        `They are the undecided ones that the filters let through, with ${counted(differences, "difference")} among them.`,
      ),
      outliers.length > 0 &&
        h(
          "p",
          { class: "note beyond" },
          h("b", {}, `More than their group's change:`),
          outliers.slice(0, 5).join(", "),
        ),
      h(
        "footer",
        {},
        h("button", { type: "button", onclick: answer("") }, "Cancel"),
        h("button", { type: "button", class: "primary", onclick: answer("yes") }, `Accept ${rows.length}`),
      ),
    );
    return this.#attempt("Not all were accepted", async () => {
      dialog.returnValue = "";
      dialog.showModal();
      await new Promise((closed) => dialog.addEventListener("close", closed, { once: true }));
      if (dialog.returnValue) await this.#send("accept", rows, this.desk.selected());
    });
  }

  checkAgain() {
    return this.#attempt("The check did not run", () => act("check"));
  }

  /** Then moves to the next undecided case, unless the reader has moved. @param {"accept" | "reject"} verb @param {Row[]} rows @param {Row | undefined} from */
  async #send(verb, rows, from) {
    await act(verb, rows);
    const now = this.desk.selected();
    if (!now || !from || titleOf(now) !== titleOf(from)) return;
    const [undecided, at] = [new Set(matching(place).filter(isUndecided)), report.rows.indexOf(now)];
    const next = [...report.rows.slice(at), ...report.rows.slice(0, at)].find((row) => undecided.has(row));
    if (next) this.desk.select(next);
  }

  /** @param {string} failure @param {() => Promise<void>} work */
  #attempt(failure, work) {
    hush();
    return exclusively(async () => {
      try {
        await work();
      } catch (error) {
        await catchUp();
        // They were meant for the cases after this one.
        const dropped = dropWaiting();
        const rest = dropped > 0 ? `\nNot done either: ${counted(dropped, "key")} pressed after it.` : "";
        tell(failure, messageOf(error) + rest);
      }
      this.#otherTabs.postMessage(null);
    });
  }
}
