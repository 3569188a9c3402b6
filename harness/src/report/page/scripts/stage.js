// Panes that show the same part of their pictures, at one zoom.
import { clamp, fill, h } from "page/dom.js";
import { legend } from "page/scale.js";

/** @import { LayerName, Layers } from "page/layers.js" */
/** @import { Point } from "page/report.js" */
/** @typedef {"golden" | "frame" | "rgb565" | "heat" | "flicker" | "swipe"} PaneName */
/** @typedef {{edges: boolean, glass: boolean, defects: boolean}} Overlays */

const ZOOMS = [0.125, 0.25, 0.5, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32];
const CAPTIONS = { golden: "Golden", frame: "Frame", rgb565: "Frame in RGB565", heat: "ΔE" };

export class Stage {
  node = h("div", { class: "stage" });
  zoom = 1;
  /** @type {{canvas: HTMLCanvasElement, name: LayerName}[]} */
  #canvases = [];
  /** @type {HTMLElement[]} */
  #ports = [];
  /** The port that the others follow. @type {HTMLElement | undefined} */
  #leader;

  /** @param {Layers} layers @param {(point: Point) => void} onPoint */
  constructor(layers, onPoint) {
    this.layers = layers;
    this.onPoint = onPoint;
  }

  /** A whole number of the screen's own pixels, so that all of a frame's come out the same size. */
  get #scale() {
    return this.zoom < 1 ? this.zoom : Math.max(Math.floor(this.zoom * devicePixelRatio), 1) / devicePixelRatio;
  }

  /** @param {PaneName[]} names */
  arrange(names) {
    const middle = this.#middle();
    [this.#canvases, this.#ports] = [[], []];
    fill(this.node, ...names.map((name) => this.#pane(name)));
    this.zoomTo(this.zoom, middle);
  }

  /** @param {Layers} layers @param {Overlays} overlays */
  paint(layers, overlays) {
    this.layers = layers;
    this.#resize();
    for (const { canvas, name } of this.#canvases) {
      const isOff = (name === "edges" || name === "glass") && !overlays[name];
      const image = isOff ? null : layers.image(name);
      canvas.hidden = !image;
      if (!image) continue;
      [canvas.width, canvas.height] = [image.width, image.height];
      canvas.style.setProperty("--width", `${image.width}`);
      canvas.getContext("2d")?.putImageData(image, 0, 0);
    }
    for (const boxes of this.node.querySelectorAll(".boxes")) {
      const around = (overlays.defects ? layers.still.defects : []).map(({ box: { x, y, width, height } }) =>
        h("i", { "--x": x, "--y": y, "--width": width, "--height": height }),
      );
      fill(boxes, ...around);
    }
  }

  /** @param {number} steps */
  zoomAfter(steps) {
    return ZOOMS[clamp(ZOOMS.indexOf(this.zoom) + steps, 0, ZOOMS.length - 1)];
  }

  /** The closest zoom at which a box of this side can be seen with its surroundings. @param {number} side */
  zoomFor(side) {
    return ZOOMS.findLast((zoom) => zoom <= 16 && zoom * side <= 280) ?? 1;
  }

  /** @param {number} zoom @param {Point} middle */
  zoomTo(zoom, { x, y }) {
    this.zoom = zoom;
    this.#resize();
    for (const port of this.#ports) {
      port.scrollTo((x + 0.5) * this.#scale - port.clientWidth / 2, (y + 0.5) * this.#scale - port.clientHeight / 2);
    }
  }

  /** Rings one pixel in every pane. @param {Point} point */
  mark({ x, y }) {
    this.node.style.setProperty("--x", `${x}`);
    this.node.style.setProperty("--y", `${y}`);
    this.node.classList.add("marked");
  }

  #resize() {
    const { width, height } = this.layers;
    const properties = { "--width": width, "--height": height, "--scale": `${this.#scale}px` };
    for (const [name, value] of Object.entries(properties)) this.node.style.setProperty(name, `${value}`);
  }

  /** @returns {Point} */
  #middle() {
    const [port] = this.#ports;
    if (!port) return this.layers.worst();
    const [x, y] = [port.scrollLeft + port.clientWidth / 2, port.scrollTop + port.clientHeight / 2];
    return { x: x / this.#scale - 0.5, y: y / this.#scale - 0.5 };
  }

  /** @param {PaneName} name */
  #pane(name) {
    const isPair = name === "flicker" || name === "swipe";
    /** @type {LayerName[]} */
    const pictures = isPair ? ["frame", "golden"] : [name];
    // A tint would make the heat map disagree with its scale.
    /** @type {LayerName[]} */
    const tints = name === "heat" ? ["glass"] : ["edges", "glass"];
    const canvases = [...pictures, ...tints].map((layer) => {
      const canvas = h("canvas", { class: layer });
      this.#canvases.push({ canvas, name: layer });
      return canvas;
    });
    const sheet = h("div", { class: "sheet" }, ...canvases, h("div", { class: "boxes" }), h("i", { class: "ring" }));
    const port = h("div", { class: "port" }, sheet);
    this.#follow(port, sheet);
    const sides = [h("b", { class: "golden" }, "Golden"), h("b", { class: "frame" }, "Frame")];
    const caption = h(
      "figcaption",
      {},
      ...(isPair ? sides : [h("b", {}, CAPTIONS[name])]),
      name === "heat" && legend(),
    );
    if (name === "swipe") sides[0].after(this.#swiper(sheet));
    return h("figure", { class: `pane ${name}` }, caption, port);
  }

  /** @param {HTMLElement} port @param {HTMLElement} sheet */
  #follow(port, sheet) {
    this.#ports.push(port);
    // Only one port leads, or their scroll events would chase each other.
    const lead = () => (this.#leader = port);
    for (const type of ["pointerenter", "wheel", "focus"]) port.addEventListener(type, lead, { passive: true });
    port.addEventListener("scroll", () => {
      if (this.#leader !== port) return;
      for (const other of this.#ports) if (other !== port) other.scrollTo(port.scrollLeft, port.scrollTop);
    });
    sheet.addEventListener("pointerdown", (event) => sheet.setPointerCapture(event.pointerId));
    sheet.addEventListener("pointerleave", () => this.node.classList.remove("marked"));
    sheet.addEventListener("pointermove", (event) => {
      if (event.pointerType === "mouse" && sheet.hasPointerCapture(event.pointerId)) {
        port.scrollBy(-event.movementX, -event.movementY);
      }
      const { left, top } = sheet.getBoundingClientRect();
      const along = (/** @type {number} */ px, /** @type {number} */ side) =>
        clamp(Math.floor(px / this.#scale), 0, side - 1);
      this.onPoint({
        x: along(event.clientX - left, this.layers.width),
        y: along(event.clientY - top, this.layers.height),
      });
    });
  }

  /** Adds a divider that can be dragged, and gives a slider that moves it too. @param {HTMLElement} sheet */
  #swiper(sheet) {
    const slider = h("input", { type: "range", value: 50, min: 0, max: 100, step: "any", "aria-label": "Swipe" });
    const move = () => sheet.style.setProperty("--swipe", `${slider.value}%`);
    const divider = h("i", { class: "divider" });
    slider.addEventListener("input", move);
    divider.addEventListener("pointerdown", (event) => {
      event.stopPropagation();
      divider.setPointerCapture(event.pointerId);
    });
    divider.addEventListener("pointermove", (event) => {
      if (!divider.hasPointerCapture(event.pointerId)) return;
      const { left, width } = sheet.getBoundingClientRect();
      slider.valueAsNumber = ((event.clientX - left) / width) * 100;
      move();
    });
    sheet.append(divider);
    return slider;
  }
}
