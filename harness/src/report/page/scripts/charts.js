// The histogram of one frame, and ΔE over the frames of an animation.
import { h, svg } from "page/dom.js";
import { EDGE, FIELD } from "page/layers.js";
import { counted } from "page/report.js";
import { legend, position } from "page/scale.js";

/** @import { Layers } from "page/layers.js" */
/** @import { Animation } from "page/report.js" */

const BINS = 60;

/** A drawing that stretches to its box. @param {number} width @param {SVGElement[]} shapes */
function plot(width, ...shapes) {
  return svg("svg", { viewBox: `0 0 ${width} 1`, preserveAspectRatio: "none", "aria-hidden": true }, ...shapes);
}

/** @param {number | null} limit */
function limitLine(limit) {
  return limit !== null && h("div", { class: "limit", "--at": position(limit) }, h("span", {}, `p99 limit ${limit}`));
}

/** @param {Layers} layers @param {number | null} limit */
export function histogram(layers, limit) {
  const regions = [0, 1, 2].map(() => ({ pixels: 0, differing: 0, bins: Array(BINS).fill(0) }));
  layers.eachMeasured((hundredths, region) => {
    const tally = regions[region];
    tally.pixels += 1;
    if (hundredths > 0) tally.differing += 1;
    tally.bins[hundredths && Math.min(Math.floor(position(hundredths / 100) * BINS), BINS - 1)] += 1;
  });
  const tallest = Math.log1p(Math.max(...regions[FIELD].bins, ...regions[EDGE].bins));
  /** @param {string} name @param {number} region */
  const band = (name, region) => {
    const { pixels, differing, bins } = regions[region];
    const bars = bins.map((count, bin) => `M${bin + 0.08} 1h.84v${-Math.log1p(count) / tallest}h-.84z`);
    const caption = `${differing.toLocaleString("en")} of ${counted(pixels, "pixel")} differ`;
    return h(
      "div",
      { class: `band ${name.toLowerCase()}` },
      h("p", {}, h("b", {}, name), h("span", {}, caption)),
      plot(BINS, svg("path", { d: bars.join("") })),
    );
  };
  const bands = h("div", { class: "bands" }, band("Field", FIELD), band("Edge", EDGE), limitLine(limit));
  return h("div", { class: "histogram" }, bands, legend());
}

/** @param {Animation} animation @param {number | null} limit */
export function timeline({ frames, timeline }, limit) {
  if (!timeline) return h("p", { class: "quiet" }, "ΔE over time was left out of this page; report.json has it.");
  const [field, edge] = [Array(frames).fill(0), Array(frames).fill(0)];
  for (const [frame, , p99, edgeMean] of timeline) [field[frame], edge[frame]] = [p99 ?? 0, edgeMean ?? 0];
  const top = [...field, ...edge].reduce((a, b) => Math.max(a, b), limit ?? 1);
  const ceiling = [3, 10, 30].find((tick) => tick > top) ?? 100;
  /** @param {string} name @param {number[]} series */
  const line = (name, series) => {
    const steps = series.map((de) => `V${(1 - position(de) / position(ceiling)).toFixed(3)}h1`);
    return svg("path", { class: name, d: `M0 1${steps.join("")}` });
  };
  const failing = timeline.filter(([, passes]) => !passes).map(([frame]) => `M${frame} 0h1v1h-1z`);
  return h(
    "div",
    { class: "timeline", "--ceiling": position(ceiling) },
    plot(frames, svg("path", { class: "failing", d: failing.join("") }), line("edge", edge), line("field", field)),
    h("span", { class: "ceiling" }, `ΔE ${ceiling}`),
    limitLine(limit),
  );
}
