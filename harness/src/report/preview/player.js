// Plays the clip that the page carries, from real elapsed time.

/**
 * @typedef {object} Clip
 * @property {string} title
 * @property {number} width
 * @property {number} height
 * @property {number[]} timesMs When each frame starts, and then when the last one ends.
 * @property {[string, number][]} poses Each name, and its frame.
 * @property {number[]} frames Each frame's place in `pictures`.
 * @property {string[]} pictures PNG files in base64.
 */

const ENLARGED_PX = 720;
const BORDER_PX = 1;

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
function part(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

/** @type {Clip} */
const clip = JSON.parse(part("clip", HTMLScriptElement).text);
const frameCount = clip.frames.length;
const durationMs = clip.timesMs[frameCount] ?? 0;
const screens = [part("native", HTMLCanvasElement), part("enlarged", HTMLCanvasElement)];
const playButton = part("play", HTMLButtonElement);
const seek = part("seek", HTMLInputElement);
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const pictures = clip.pictures.map((png) => Object.assign(new Image(), { src: `data:image/png;base64,${png}` }));
const poseButtons = clip.poses.map(([name, frame]) => {
  const button = Object.assign(document.createElement("button"), { textContent: name, value: String(frame) });
  button.addEventListener("click", () => pauseAt(frame));
  return button;
});

let shown = 0;
/** @type {number | null} When the loop began, while it plays. */
let startedMs = null;
let nextTick = 0;

/** @param {number} frame */
function show(frame) {
  shown = (frame + frameCount) % frameCount;
  const picture = pictures[clip.frames[shown] ?? 0];
  if (picture) for (const screen of screens) screen.getContext("2d")?.drawImage(picture, 0, 0);
  seek.value = String(shown);
  const seconds = ((clip.timesMs[shown] ?? 0) / 1000).toFixed(3);
  part("position", HTMLOutputElement).value = `frame ${shown} · ${seconds} s`;
  for (const button of poseButtons) button.ariaCurrent = String(button.value === String(shown));
}

function tick() {
  if (startedMs === null) return;
  const phaseMs = (performance.now() - startedMs) % durationMs;
  const frame = clip.timesMs.findIndex((startMs) => startMs > phaseMs) - 1;
  if (frame !== shown) show(frame);
  nextTick = requestAnimationFrame(tick);
}

function play() {
  startedMs = performance.now() - (clip.timesMs[shown] ?? 0);
  playButton.textContent = "Pause";
  nextTick = requestAnimationFrame(tick);
}

/** @param {number} frame */
function pauseAt(frame) {
  startedMs = null;
  cancelAnimationFrame(nextTick);
  playButton.textContent = "Play";
  show(frame);
}

function toggle() {
  if (startedMs === null) play();
  else pauseAt(shown);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "ArrowLeft") pauseAt(shown - 1);
  else if (event.key === "ArrowRight") pauseAt(shown + 1);
  else if (event.key !== " ") return;
  // Also with a button in focus, where a click leaves it. Enter presses that.
  else if (!event.repeat) toggle();
  event.preventDefault();
}

/** Enlarges by a whole number that fits the window, or else as far as does fit. */
function enlarge() {
  const wanted = Math.max(2, Math.floor(ENLARGED_PX / Math.max(clip.width, clip.height)));
  const fitting = (part("screens", HTMLElement).clientWidth - 2 * BORDER_PX) / clip.width;
  const zoom = fitting >= 2 ? Math.min(wanted, Math.floor(fitting)) : Math.floor(fitting * 10) / 10;
  part("enlarged", HTMLCanvasElement).style.width = `${clip.width * zoom}px`;
  part("zoom", HTMLElement).textContent = `${zoom}×`;
  part("enlargement", HTMLElement).hidden = zoom <= 1;
}

function layOut() {
  for (const screen of screens) Object.assign(screen, { width: clip.width, height: clip.height });
  document.body.style.setProperty("--doubled", `${2 * (clip.width + BORDER_PX)}px`);
  enlarge();
  new ResizeObserver(() => requestAnimationFrame(enlarge)).observe(document.body);
  document.title = `${clip.title} · framegate preview`;
  part("title", HTMLElement).textContent = clip.title;
  part("facts", HTMLElement).textContent =
    `${clip.width}×${clip.height} · ${frameCount} frame${frameCount === 1 ? "" : "s"} · ${(durationMs / 1000).toFixed(2)} s`;
  part("poses", HTMLElement).append(...poseButtons);
  seek.max = String(frameCount - 1);
}

/** @param {HTMLImageElement} picture */
function loaded(picture) {
  return picture.complete || new Promise((resolve) => picture.addEventListener("load", resolve));
}

layOut();
Promise.all(pictures.map(loaded)).then(() => {
  playButton.addEventListener("click", toggle);
  part("back", HTMLButtonElement).addEventListener("click", () => pauseAt(shown - 1));
  part("forward", HTMLButtonElement).addEventListener("click", () => pauseAt(shown + 1));
  seek.addEventListener("input", () => pauseAt(seek.valueAsNumber));
  document.addEventListener("keydown", onKey);
  // Some browsers press a button when Space comes up, whatever became of its going down.
  document.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
  reducedMotion.addEventListener("change", () => reducedMotion.matches && pauseAt(shown));
  show(0);
  if (!reducedMotion.matches && frameCount > 1) play();
});
