// Keeps the pace, gathers inputs and shows outputs. The toy itself runs in framegate.

/** @typedef {number | boolean | string | number[]} Value */
/**
 * @typedef {object} Outputs
 * @property {number} frames
 * @property {string} png
 * @property {string} emotion
 * @property {number} pan
 * @property {number} tilt
 * @property {number[][]} ring
 * @property {string | null} chirp
 * @property {[hertz: number, ms: number][]} notes
 */
/** @typedef {{ take: number, rate: number, most_ms: number, file: string, emotions: string[] }} Started */
/**
 * What a page that goes away leaves for the next one in its tab. The recording itself stays in framegate.
 * @typedef {object} Handover
 * @property {Started} started
 * @property {Outputs} shown
 * @property {string | null} lastChirp
 * @property {boolean} isPaused
 * @property {[string, Value][]} pending
 * @property {[string, Value[]][]} gestures
 * @property {[id: string, value: string, checked: boolean][]} fields
 */

/** A touch is in these units whatever the size of the screen. */
const [TOUCH_WIDTH, TOUCH_HEIGHT] = [320, 240];
const AT_REST = [0, 0, 1000];
/** Each is one input, with a value for every fourth frame. @type {Record<string, [string, Value[]]>} */
const GESTURES = {
  "Pick up": ["acceleration", [[0, 0, 1500], [0, 0, 1400], AT_REST]],
  Shake: ["acceleration", [[1400, 0, 1000], [0, 0, 400], [-1400, 0, 1000], [0, 0, 400], AT_REST]],
  Speak: ["sound", [35, 60, 25, 50, 12, 45, 65, 30, 55, 20, 0]],
  Clap: ["sound", [95, 0]],
  "Pat its head": ["pat", [true, true, true]],
  "Wave on the left": ["movement", [[20, 110], [60, 90], [20, 110]]],
  "Wave on the right": ["movement", [[300, 110], [260, 90], [300, 110]]],
};
/** Further behind than this, as in a hidden tab, the clock waits instead of hurrying. */
const MOST_LAG_MS = 250;

/** @template {Element} T @param {string} id @param {new () => T} kind */
function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}
const part = (/** @type {string} */ id) => element(id, HTMLElement);
const input = (/** @type {string} */ id) => element(id, HTMLInputElement);
const screen = element("screen", HTMLCanvasElement);

/** The inputs that the next frame will see, oldest first. @type {Map<string, Value>} */
const pending = new Map();
/** What the gestures have yet to send, for each input. @type {Map<string, Value[]>} */
const gestures = new Map();
/** When the last frames were shown. @type {number[]} */
const shownAt = [];
/** @type {AudioContext | undefined} */
let speaker;
/** @type {Started} */
let started = { take: 0, rate: 30, most_ms: Infinity, file: "", emotions: [] };
/** @type {Outputs | undefined} */
let shown;
let [frames, isPaused, isTouched] = [0, false, false];
/** Jobs wait for each other, so that a save holds exactly the frames that were shown. */
let queue = Promise.resolve();

/** @param {() => Promise<void>} job */
function inTurn(job) {
  queue = queue.then(job).catch((error) => {
    pause(true);
    say(error.message, true);
  });
  return queue;
}

/** @param {string} path @param {object} body */
async function post(path, body) {
  const reply = await fetch(path, { method: "POST", body: JSON.stringify(body) }).catch(() => {
    throw new Error("framegate sim has stopped.");
  });
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}

/** @param {string} text */
function say(text, isFault = false) {
  part("message").textContent = text;
  part("message").classList.toggle("fault", isFault);
}

/** Spares the page a layout where nothing changed. @param {string} id @param {string} text */
function write(id, text) {
  if (part(id).textContent !== text) part(id).textContent = text;
}

/** The latest wins. @param {string} key @param {Value} value */
function send(key, value) {
  pending.delete(key);
  pending.set(key, value);
  if (key === "touch" || key === "release") isTouched = key === "touch";
  if (key === "sound") input(key).value = String(value);
  showLevels();
}

function showLevels() {
  for (const output of document.querySelectorAll("output")) output.value = input(output.htmlFor.value).value;
}

/** @param {boolean} paused */
function pause(paused) {
  isPaused = paused;
  shownAt.length = 0;
  part("pause").textContent = paused ? "Resume" : "Pause";
  element("step", HTMLButtonElement).disabled = !paused;
}

async function start() {
  started = await post("start", {});
  pending.clear();
  gestures.clear();
  element("levels", HTMLFormElement).reset();
  say("");
  showControls();
  await step();
}

function handOver() {
  if (!shown) return;
  if (isTouched) send("release", true);
  /** @type {Handover} */
  const handover = {
    started,
    shown: { ...shown, chirp: null },
    lastChirp: part("chirp").textContent,
    isPaused,
    pending: [...pending],
    gestures: [...gestures],
    fields: [...document.querySelectorAll("input")].map(({ id, value, checked }) => [id, value, checked]),
  };
  sessionStorage.setItem(location.pathname, JSON.stringify(handover));
}

/** Takes the handover away, so that a copy of this tab starts a toy of its own. @returns {Handover | null} */
function takeHandover() {
  const handover = JSON.parse(sessionStorage.getItem(location.pathname) ?? "null");
  sessionStorage.removeItem(location.pathname);
  return handover;
}

/** @param {Handover} handover */
async function carryOn(handover) {
  ({ started } = handover);
  pause(handover.isPaused);
  for (const [key, value] of handover.pending) pending.set(key, value);
  for (const [key, values] of handover.gestures) gestures.set(key, values);
  for (const [id, value, checked] of handover.fields) Object.assign(input(id), { value, checked });
  say("The recording goes on from before the reload. Restart begins a new one.");
  showControls();
  part("chirp").textContent = handover.lastChirp;
  await show(handover.shown);
}

function showControls() {
  showLevels();
  part("file").textContent = started.file;
  part("chirp").textContent = "none";
  if (!part("remote").querySelector("button")) {
    for (const emotion of started.emotions) addButton("remote", emotion, () => send("remote", emotion));
  }
}

async function step() {
  for (const [key, values] of frames % 4 === 0 ? gestures : []) {
    const value = values.shift();
    if (value !== undefined) send(key, value);
  }
  // These values are written the same in JSON and in a suite.
  const inputs = [...pending].map(([key, value]) => `${key} = ${JSON.stringify(value)}`).join("\n");
  pending.clear();
  await show(await post("step", { take: started.take, inputs }));
}

/** @param {Outputs} outputs */
async function show(outputs) {
  const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(outputs.png), (byte) => byte.charCodeAt(0))]));
  const { width, height } = picture;
  for (const canvas of document.querySelectorAll("canvas")) {
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    canvas.getContext("2d")?.drawImage(picture, 0, 0);
  }
  picture.close();
  const { rate, most_ms: mostMs } = started;
  shown = outputs;
  frames = outputs.frames;
  write("span", frames * 1000 > mostMs * rate ? `only the first ${mostMs / 60_000} minutes` : "all since the start");
  if (shownAt.push(performance.now()) > 2 * rate) shownAt.shift();
  const speed = ((shownAt.length - 1) * 1000) / (shownAt[shownAt.length - 1] - shownAt[0]);
  const isTimed = !isPaused && shownAt.length > rate / 2;
  write("played", `${(frames / rate).toFixed(1)} s${isTimed ? `, ${speed.toFixed(0)} fps` : ""}`);
  part("played").dataset.frames = String(frames);
  write("emotion", outputs.emotion);
  write("pose", `${Math.round(outputs.pan)}°, ${Math.round(outputs.tilt)}°`);
  part("head").style.transform = `rotateY(${outputs.pan}deg) rotateX(${outputs.tilt - 12}deg)`;
  outputs.ring.forEach(showLed);
  if (outputs.chirp) {
    part("chirp").textContent = outputs.chirp;
    if (input("audible").checked) chirp(outputs.notes);
  }
}

/** @param {number[]} duties @param {number} index @param {number[][]} ring */
function showLed(duties, index, ring) {
  const light = part("ring").querySelectorAll("span")[index] ?? part("ring").appendChild(document.createElement("span"));
  light.style.color = `color(srgb-linear ${duties.map((duty) => duty / 255).join(" ")})`;
  light.style.transform = `rotate(${index / ring.length}turn) translateY(-48px)`;
}

/** @param {Outputs["notes"]} notes */
function chirp(notes) {
  speaker ??= new AudioContext();
  const voice = new OscillatorNode(speaker, { type: "triangle" });
  let time = speaker.currentTime;
  for (const [hertz, ms] of notes) {
    voice.frequency.setValueAtTime(hertz, time);
    time += ms / 1000;
  }
  voice.connect(new GainNode(speaker, { gain: 0.15 })).connect(speaker.destination);
  voice.start();
  voice.stop(time);
}

/** @param {string} group @param {string} label @param {() => void} press */
function addButton(group, label, press) {
  const button = document.createElement("button");
  button.textContent = label;
  button.addEventListener("click", press);
  part(group).append(button);
}

/** @param {PointerEvent} event */
function touch(event) {
  const box = screen.getBoundingClientRect();
  const pixel = (/** @type {number} */ share, /** @type {number} */ size) =>
    Math.min(Math.max(Math.floor(share * size), 0), size - 1);
  const [x, y] = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
  send("touch", [pixel(x, TOUCH_WIDTH), pixel(y, TOUCH_HEIGHT)]);
}

screen.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  screen.setPointerCapture(event.pointerId);
  touch(event);
});
screen.addEventListener("pointermove", (event) => screen.hasPointerCapture(event.pointerId) && touch(event));
screen.addEventListener("lostpointercapture", () => send("release", true));
screen.addEventListener("keydown", (event) => {
  if (event.key !== " ") return;
  event.preventDefault();
  if (event.repeat) return;
  send("touch", [TOUCH_WIDTH / 2, TOUCH_HEIGHT / 2]);
  const lifted = new AbortController();
  lifted.signal.addEventListener("abort", () => send("release", true));
  for (const end of ["keyup", "blur"]) screen.addEventListener(end, () => lifted.abort(), { signal: lifted.signal });
});
for (const [label, [key, values]] of Object.entries(GESTURES)) {
  addButton("gestures", label, () => gestures.set(key, [...values]));
}
part("levels").addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  send(target.id, target.type === "checkbox" ? target.checked : target.valueAsNumber);
});
part("pause").addEventListener("click", () => pause(!isPaused));
part("step").addEventListener("click", () => inTurn(step));
part("restart").addEventListener("click", () => inTurn(start));
// The time that it takes to type a name is no part of the case.
input("name").addEventListener("focus", () => pause(true));
part("save").addEventListener("submit", (event) => {
  event.preventDefault();
  const every = Number(element("every", HTMLSelectElement).value);
  // With the clock stopped, a second click asks for the very same case, which is no fault.
  pause(true);
  inTurn(async () => say((await post("save", { take: started.take, name: input("name").value.trim(), every })).message));
});
addEventListener("pagehide", handOver);
addEventListener("pageshow", (event) => event.persisted && takeHandover());

pause(matchMedia("(prefers-reduced-motion: reduce)").matches);
await inTurn(async () => {
  // A browser that is set to keep nothing refuses its storage.
  const handover = await Promise.resolve().then(takeHandover).catch(() => null);
  await (handover ? carryOn(handover) : start());
});
for (let due = performance.now(); ; due += 1000 / started.rate) {
  await new Promise((resolve) => setTimeout(resolve, due - performance.now()));
  if (performance.now() - due > MOST_LAG_MS) due = performance.now();
  if (!document.hidden) await inTurn(async () => (isPaused ? undefined : step()));
}
