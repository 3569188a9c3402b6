// One result's pictures, with their controls, and the cards that describe the frame in sight.
import { histogram } from "page/charts.js";
import { clamp, fill, h, icon, refill, toggle } from "page/dom.js";
import { Film } from "page/film.js";
import { Layers } from "page/layers.js";
import { readout } from "page/probe.js";
import { counted, figure } from "page/report.js";
import { Stage } from "page/stage.js";

/** @import { Defect, Point, Files, Shown, Row, Still } from "page/report.js" */
/** @import { Overlays, PaneName } from "page/stage.js" */

/** @type {{label: string, panes: PaneName[]}[]} */
export const MODES = [
  { label: "Side by side", panes: ["golden", "frame", "heat"] },
  { label: "Flicker", panes: ["flicker", "heat"] },
  { label: "Swipe", panes: ["swipe", "heat"] },
  { label: "RGB565", panes: ["golden", "frame", "rgb565"] },
];

/** @type {[keyof Overlays, string][]} */
const OVERLAY_LABELS = [
  ["defects", "Defects"],
  ["edges", "Edge mask"],
  ["glass", "Glass"],
];

/** These last from case to case. */
const chosen = { mode: MODES[0], overlays: { defects: true, edges: false, glass: false } };

export class Viewer {
  toolbar = h("div", { class: "toolbar" });
  probe = h("div", { class: "probe" });
  spread = h("section", { class: "card" });
  defects = h("section", { class: "card defects" });

  /** Starts at the worst frame. @param {Row} row @param {Shown} shown @param {Files} files @param {HTMLElement | null} more */
  static async of(row, shown, files, more) {
    const still = shown.stills.find(({ index }) => index === row.animation?.worst) ?? shown.stills[0];
    return new Viewer(row, shown, files, await Layers.of(still, files), more);
  }

  /** @param {Row} row @param {Shown} shown @param {Files} files @param {Layers} layers @param {HTMLElement | null} more */
  constructor(row, shown, files, layers, more) {
    this.row = row;
    this.files = files;
    this.layers = layers;
    this.point = layers.worst();
    this.has = { golden: shown.stills.some((it) => it.golden), frame: shown.stills.some((it) => it.frame) };
    this.isMeasured = shown.stills.some((still) => still.planes);
    this.stage = new Stage(layers, (point) => this.#pointAt(point));
    this.film = shown.frames > 1 ? new Film(row, shown, layers.still, (still) => this.#show(still), more) : null;
    const forgiven = "The two differ in colour depth. ΔE leaves out what the shallower one cannot show.";
    const note = layers.still.is_depth_forgiven && h("p", { class: "quiet" }, forgiven);
    this.node = h("div", { class: "viewer" }, this.toolbar, this.stage.node, this.probe, note, this.film?.node);
  }

  /** Panes can be laid out only once they are in the document. */
  start() {
    this.setMode(chosen.mode);
    this.#describe();
  }

  /** @param {(typeof MODES)[number]} mode */
  setMode(mode) {
    chosen.mode = mode;
    this.stage.arrange(this.#panes(this.#mode));
    this.#paint();
  }

  /** @param {keyof Overlays} name */
  toggleOverlay(name) {
    chosen.overlays[name] = !chosen.overlays[name];
    this.#paint();
  }

  /** @param {number} zoom @param {Point} middle Unless given, the pixel that was last read. */
  zoomTo(zoom, middle = this.point) {
    this.stage.zoomTo(zoom, middle);
    this.#drawToolbar();
  }

  /** @param {number} steps */
  zoomBy(steps) {
    this.zoomTo(this.stage.zoomAfter(steps));
  }

  /** Reads a pixel, and zooms until `box` fills the panes. @param {Point} point @param {Defect["box"]} box */
  inspect(point, { x, y, width, height } = { ...point, width: 1, height: 1 }) {
    this.#pointAt(point);
    this.zoomTo(this.stage.zoomFor(Math.max(width, height)), { x: x + (width - 1) / 2, y: y + (height - 1) / 2 });
    this.stage.node.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} right @param {number} down */
  nudge(right, down) {
    const { width, height } = this.layers;
    this.#pointAt({ x: clamp(this.point.x + right, 0, width - 1), y: clamp(this.point.y + down, 0, height - 1) });
    this.zoomTo(this.stage.zoom);
  }

  get #mode() {
    return this.#offers(chosen.mode) ? chosen.mode : MODES[0];
  }

  /** @param {(typeof MODES)[number]} mode */
  #offers(mode) {
    return mode === MODES[0] || this.#panes(mode).some((name) => !MODES[0].panes.includes(name));
  }

  /** @param {(typeof MODES)[number]} mode */
  #panes(mode) {
    const { golden, frame } = this.has;
    const can = {
      golden,
      frame,
      rgb565: frame,
      heat: this.isMeasured,
      flicker: golden && frame,
      swipe: golden && frame,
    };
    return mode.panes.filter((name) => can[name]);
  }

  /** @param {Still} still */
  async #show(still) {
    const layers = await Layers.of(still, this.files);
    if (this.film?.still !== still) return;
    this.layers = layers;
    this.stage.paint(layers, chosen.overlays);
    this.#read();
    this.#describe();
  }

  /** @param {Point} point */
  #pointAt(point) {
    this.point = point;
    this.stage.mark(point);
    this.#read();
  }

  #read() {
    fill(this.probe, ...readout(this.layers, this.point, this.#mode.panes.includes("rgb565")));
  }

  #paint() {
    this.stage.paint(this.layers, chosen.overlays);
    this.#drawToolbar();
    this.#read();
  }

  #drawToolbar() {
    const modes = MODES.filter((mode) => this.#offers(mode));
    /** @param {string} label @param {Node[]} buttons */
    const group = (label, buttons) =>
      h("div", { class: label === "Overlays" ? "chips" : "segments", role: "group", "aria-label": label }, ...buttons);
    /** @param {string} label @param {Node | string} face @param {() => void} onclick */
    const button = (label, face, onclick) =>
      h("button", { type: "button", title: label, "aria-label": label, onclick }, face);
    const overlays = OVERLAY_LABELS.map(([name, label]) =>
      toggle(chosen.overlays[name], () => this.toggleOverlay(name), h("i", { class: `sample ${name}` }), label),
    );
    refill(
      this.toolbar,
      group(
        "Comparison",
        modes.map((mode) => toggle(mode === this.#mode, () => this.setMode(mode), mode.label)),
      ),
      this.isMeasured && group("Overlays", overlays),
      h("span", { class: "size quiet" }, `${this.layers.width} × ${this.layers.height}`),
      group("Zoom", [
        button("Zoom out", icon("M4 8h8"), () => this.zoomBy(-1)),
        button("Native size", `${this.stage.zoom}×`, () => this.zoomTo(1)),
        button("Zoom in", icon("M4 8h8M8 4v8"), () => this.zoomBy(1)),
      ]),
    );
  }

  #describe() {
    const { layers, row } = this;
    const { defects, index } = layers.still;
    this.spread.hidden = !layers.planes;
    const heading = h("h2", {}, "Pixels by ΔE", h("small", {}, "logarithmic counts"));
    fill(this.spread, heading, layers.planes && histogram(layers, row.limit));
    const all = index === (row.animation?.worst ?? 0) ? (row.figures?.defects ?? 0) : 0;
    const part = all > defects.length ? `the worst ${defects.length} of ${all.toLocaleString("en")}` : "worst first";
    this.defects.hidden = defects.length === 0;
    const list = h("div", {}, ...defects.map((defect) => this.#defectButton(defect)));
    fill(this.defects, h("h2", {}, "Defects", h("small", {}, part)), list);
  }

  /** @param {Defect} defect */
  #defectButton({ box, worst, pixels, rule }) {
    const onclick = () => this.inspect(worst, box);
    const where = h("span", {}, h("b", {}, `${box.width} × ${box.height}`), ` at ${box.x}, ${box.y}`);
    const what = h("small", {}, `${counted(pixels, "pixel")} · ${rule}`);
    return h("button", { type: "button", onclick }, where, h("span", {}, `ΔE ${figure(worst.de)}`), what);
  }
}
