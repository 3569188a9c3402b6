// What is known of one pixel.
import { h } from "page/dom.js";
import { sampleOf, UNSEEN } from "page/layers.js";
import { figure } from "page/report.js";

/** @import { LayerName, Layers } from "page/layers.js" */
/** @import { Point } from "page/report.js" */

const REGION_NAMES = ["not counted", "field", "edge"];

/** @param {Layers} layers @param {Point} point @param {Record<"golden" | "frame", string>} sides @param {boolean} withPanel */
export function readout(layers, point, sides, withPanel) {
  /** @param {string} label @param {(Node | string)[]} value */
  const item = (label, ...value) => h("span", {}, h("small", {}, label), " ", ...value, " ");
  /** @param {string} label @param {LayerName} name */
  const colour = (label, name) => {
    const sample = sampleOf(layers.image(name), point);
    if (!sample) return null;
    const bytes = sample[3] === 255 ? sample.slice(0, 3) : sample;
    const hex = `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
    return item(label, h("i", { class: "swatch", "--colour": hex }), h("code", {}, hex));
  };
  const measured = layers.measured(point);
  return [
    item("Pixel", h("code", { class: "place" }, `${point.x}, ${point.y}`)),
    colour(sides.golden, "golden"),
    colour(sides.frame, "frame"),
    withPanel && colour("RGB565", "rgb565"),
    measured && item("ΔE", h("code", { class: "de" }, figure(measured.region === UNSEEN ? null : measured.de))),
    measured && h("span", { class: "tag" }, REGION_NAMES[measured.region]),
  ];
}
