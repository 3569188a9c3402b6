// What the reader asks for is done in order: a key pressed while a decision is under way waits for it.

/** @type {(() => unknown)[]} */
const waiting = [];
let isBusy = false;

/** @param {() => unknown} action */
export function inTurn(action) {
  waiting.push(action);
  takeTurns();
}

function takeTurns() {
  while (!isBusy && waiting.length > 0) waiting.shift()?.();
}

/** Holds up later actions until `work` is done. @param {() => Promise<unknown>} work */
export async function exclusively(work) {
  isBusy = true;
  document.body.classList.add("deciding");
  try {
    await work();
  } finally {
    isBusy = false;
    document.body.classList.remove("deciding");
    takeTurns();
  }
}

/** Forgets what is waiting, and says how much that was. */
export function dropWaiting() {
  return waiting.splice(0).length;
}
