// How large a frame can be shown, and in how many columns its panes are largest.

/** @import { Size } from "page/report.js" */

/** viewer.css has the same two. */
const [GAP_PX, CAPTION_PX] = [8, 24];
const CLOSEST_FIT = 16;

/** A whole number of the screen's own pixels, so that all of a frame's come out the same size. @param {number} zoom */
export function crisp(zoom) {
  const screenPixels = Math.floor(zoom * devicePixelRatio);
  return screenPixels < 1 ? zoom : screenPixels / devicePixelRatio;
}

/** @param {Size} frame @param {number} panes @param {Size} room */
export function fit(frame, panes, room) {
  let best = { columns: panes, zoom: 0.01 };
  for (let columns = panes; columns > 0; columns--) {
    const rows = Math.ceil(panes / columns);
    const width = (room.width - GAP_PX * (columns - 1)) / columns;
    const height = (room.height - GAP_PX * (rows - 1)) / rows - CAPTION_PX;
    const zoom = crisp(Math.min(width / frame.width, height / frame.height, CLOSEST_FIT));
    if (zoom > best.zoom) best = { columns, zoom };
  }
  return best;
}
