// Talking to `framegate review`. None of this is called in a page that was opened as a file.
import { report, titleOf } from "page/report.js";

/** @import { PicturesAndFiles, Report, Row } from "page/report.js" */

/** @param {string} path @param {object} subject */
async function post(path, subject) {
  const body = JSON.stringify({ revision: report.review?.revision, turn: report.review?.turn, ...subject });
  const response = await fetch(path, { method: "POST", body }).catch(() => {
    throw new Error("framegate review does not answer; start it again and open the address that it prints");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @param {Row} row @param {boolean} isWhole Every frame of an animation. @returns {Promise<PicturesAndFiles>} */
export async function fetchPictures({ id }, isWhole) {
  const { exhibit, prints } = await post(isWhole ? "all-pictures" : "pictures", { id });
  return { pictures: exhibit, files: prints };
}

/** @param {"accept" | "reject" | "check"} verb @param {Row[]} rows */
export async function act(verb, rows = []) {
  adopt(await post(verb, { ids: rows.map((row) => row.id) }), verb !== "check");
}

/** Takes on what another tab has done, if anything. */
export async function catchUp() {
  /** @type {Report | null} */
  const next = await post("state", {}).catch(() => null);
  if (next?.review && report.review && next.review.turn > report.review.turn) adopt(next, true);
}

/** @param {Report} next @param {boolean} keepsOrder A case then stays where it is, with the next one below it. */
function adopt(next, keepsOrder) {
  if (keepsOrder) {
    const places = new Map(report.rows.map((known, place) => [titleOf(known), place]));
    const placeOf = (/** @type {Row} */ row) => places.get(titleOf(row)) ?? places.size;
    next.rows.sort((a, b) => placeOf(a) - placeOf(b));
  }
  Object.assign(report, next);
  document.dispatchEvent(new Event("revised"));
}
