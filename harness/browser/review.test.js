// The report as `framegate review` serves it.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { BLUE, DARK, GREEN, ppm, RED, square } from "./pictures.js";
import { launch, open, Sandbox, shown } from "./support.js";

/** @import { TestContext } from "node:test" */

const NAMES = ["one", "two", "three"];
const browser = await launch();
after(() => browser.close());

/** Three references have turned green, and their port has not. @param {TestContext} t */
async function reviewing(t) {
  const all = (/** @type {Uint8Array} */ picture) => Object.fromEntries(NAMES.map((name) => [name, picture]));
  const project = new Sandbox(t);
  project.draw(all(square(RED)), "port");
  project.accept(all(square(RED)), 'format = 1\n[reference]\ndir = "frames"\n[ports.c]\ndir = "port"\n');
  project.draw(all(square(GREEN)));
  const goldens = () => NAMES.map((name) => project.read(`golden/ui/${name}.png`));
  return { project, goldens, before: goldens(), ...(await open(t, browser, await project.serve(["review"]))) };
}

test("accepting one of three failures changes that golden alone, and moves to the next undecided", async (t) => {
  const { project, goldens, before, page } = await reviewing(t);
  await shown(page, "one");
  await page.keyboard.press("Shift+R");
  await shown(page, "three");
  await page.getByRole("button", { name: "Accept", exact: true }).click();
  await shown(page, "two");

  assert.deepEqual(
    goldens().map((golden, at) => golden.equals(before[at])),
    [true, true, false],
  );
  project.run(["compare", "--gate", "exact", "golden/ui/three.png", "frames/three.ppm"], 0);
  await page.goBack();
  await shown(page, "three");
  const sources = await page.locator(".sources .dot").evaluateAll((dots) => dots.map((dot) => dot.ariaLabel));
  assert.deepEqual(sources, ["accepted", "fail"]);
  await page.getByRole("button", { name: "Undecided 1" }).click();
  await shown(page, "two");
  assert.equal(await page.getByRole("option").filter({ hasText: "reference" }).count(), 1);
});

test("all that is filtered can be accepted, after a question, and a double click decides one case", async (t) => {
  const { goldens, before, page } = await reviewing(t);
  const changed = () => goldens().map((golden, at) => !golden.equals(before[at]));
  await page.getByRole("searchbox").fill("ui/t");
  await page.getByRole("button", { name: "Accept all 2" }).click();
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByRole("button", { name: "Reject", exact: true }).dblclick();
  await page.getByText("A double click counts once").waitFor();
  await page.getByRole("searchbox").fill("");
  assert.deepEqual(changed(), [false, false, false]);
  await page.getByRole("button", { name: "Accept all 2" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Accept 2" }).click();
  await page.getByRole("button", { name: "Undecided 0" }).waitFor();
  assert.deepEqual(changed(), [true, true, false]);
});

test("a refusal is in view, and stops the keys that were pressed after it", async (t) => {
  const { project, goldens, page, faults } = await reviewing(t);
  await shown(page, "one");
  project.write("golden/ui/one.png", square(BLUE));
  const before = goldens();
  await page.locator("#case").evaluate((node) => node.scrollTo(0, node.scrollHeight));
  await page.evaluate(() => {
    for (const key of ["A", "j", "A"])
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey: key === "A", bubbles: true }));
  });
  const refusal = page.getByText(/one.png has changed since it was checked.*\s+Not done either: 2 keys/);
  await refusal.click({ trial: true });
  assert.ok(((await refusal.boundingBox())?.y ?? -1) >= 0);
  assert.deepEqual(goldens(), before);
  // Chromium logs every refusal.
  assert.match(faults.splice(0).join(), /^Failed to load resource.*409 \(Conflict\)$/);

  await page.getByRole("button", { name: "Check again" }).click();
  await page.locator(".probe").getByText("#283cdc").waitFor();
  await page.keyboard.press("Shift+A");
  await page.locator("#list .dot.accepted").waitFor();
  project.run(["compare", "--gate", "exact", "golden/ui/one.png", "frames/one.ppm"], 0);
});

test("two tabs show each other's decisions", async (t) => {
  const { page: first } = await reviewing(t);
  await shown(first, "one");
  const [second] = await Promise.all([
    first.waitForEvent("popup"),
    first.evaluate(() => void window.open(location.href)),
  ]);
  await shown(second, "one");
  await first.keyboard.press("Shift+R");
  await second.locator(".badge.rejected").waitFor();
  await second.keyboard.press("Shift+A");
  await first.locator("#list .dot.accepted").waitFor();
  assert.equal(await first.locator("#list .dot.rejected").count(), 0);
});

test("a long animation is thinned, and all of it can be loaded", async (t) => {
  const project = new Sandbox(t);
  project.write("cases/ui.toml", 'format = 1\n[reference]\ndir = "frames"\n');
  project.draw({ long: Buffer.concat(Array(20).fill(ppm(512, 512, (x) => (x < 9 ? RED : DARK)))) });
  const { page } = await open(t, browser, await project.serve(["review"]));
  await page.getByText("14 of 20 frames are in this page").waitFor();
  await page.getByRole("button", { name: "Load all" }).click();
  await page.locator(".film:not(:has(.held))").waitFor();
  await page.getByRole("slider", { name: "Frame" }).fill("3");
  await page.getByText("Frame 3 of 0–19").waitFor();
});
