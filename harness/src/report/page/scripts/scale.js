// The one scale of ΔE that every heat map and chart uses, so that two cases can be compared by eye.
import { h } from "page/dom.js";

const TOP_DE = 100;
export const TICKS = [0, 1, 3, 10, 30, TOP_DE];

/** Even steps of the inferno colour map. Its lightness rises throughout, so it reads without colour vision. */
const RAMP = [
  [0, 0, 4],
  [31, 12, 72],
  [85, 15, 109],
  [136, 34, 106],
  [186, 54, 85],
  [227, 89, 51],
  [249, 140, 10],
  [249, 201, 50],
  [252, 255, 164],
];

/** Where a ΔE lies, from 0 to 1. It is logarithmic, since 1 and 3 matter as much as 30. @param {number} de */
export function position(de) {
  return Math.min(Math.log1p(de) / Math.log1p(TOP_DE), 1);
}

/** The colour of each hundredth of a ΔE, up to the top of the scale. */
export const HEAT = Array.from({ length: TOP_DE * 100 + 1 }, (_, hundredths) => {
  const along = position(hundredths / 100) * (RAMP.length - 1);
  const step = Math.min(Math.floor(along), RAMP.length - 2);
  return RAMP[step].map((from, channel) => from + (RAMP[step + 1][channel] - from) * (along - step));
});

export function legend() {
  const ramp = RAMP.map((colour) => `rgb(${colour.join(" ")})`).join(", ");
  const ticks = TICKS.map((de) => h("span", { "--at": position(de) }, de === TOP_DE ? `${de}+` : `${de}`));
  return h("div", { class: "legend", role: "img", "aria-label": `ΔE from 0 to ${TOP_DE}`, "--ramp": ramp }, ...ticks);
}
