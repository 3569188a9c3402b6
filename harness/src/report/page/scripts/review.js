// Talking to `framegate review`. None of this is called in a page that was opened as a file.
import { report, titleOf } from "page/report.js";

/** @import { PicturesAndFiles, Report, Row } from "page/report.js" */

/** @param {string} path @param {Row} [row] */
async function post(path, row) {
  const body = JSON.stringify({ revision: report.review?.revision, id: row?.id });
  const response = await fetch(path, { method: "POST", body }).catch(() => {
    throw new Error("framegate review does not answer; start it again and open the address that it prints");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @param {Row} row @param {boolean} isWhole Every frame of an animation. @returns {Promise<PicturesAndFiles>} */
export async function fetchPictures(row, isWhole) {
  const { exhibit, prints } = await post(isWhole ? "all-pictures" : "pictures", row);
  return { pictures: exhibit, files: prints };
}

/** Takes on the state that follows, and announces it. @param {"accept" | "reject" | "check"} verb @param {Row} [row] */
export async function act(verb, row) {
  /** @type {Report} */
  const next = await post(verb, row);
  if (verb !== "check") {
    // A case keeps its place once it is decided, so that the next one is still below it.
    const places = new Map(report.rows.map((known, place) => [titleOf(known), place]));
    const placeOf = (/** @type {Row} */ it) => places.get(titleOf(it)) ?? -1;
    next.rows.sort((a, b) => placeOf(a) - placeOf(b));
  }
  Object.assign(report, next);
  document.dispatchEvent(new Event("revised"));
}
