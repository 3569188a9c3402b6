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

test("accepting one of three failures changes that golden alone", async (t) => {
  const { project, goldens, before, page } = await reviewing(t);
  await shown(page, "one");
  await page.keyboard.press("Shift+R");
  await page.locator(".badge.rejected").waitFor();
  await page.keyboard.press("j");
  await shown(page, "three");
  await page.getByRole("button", { name: "Accept" }).click();
  await page.locator(".badge.accepted").waitFor();

  assert.deepEqual(
    goldens().map((golden, at) => golden.equals(before[at])),
    [true, true, false],
  );
  project.run(["compare", "--gate", "exact", "golden/ui/three.png", "frames/three.ppm"], 0);
  const sources = await page.locator(".sources .dot").evaluateAll((dots) => dots.map((dot) => dot.ariaLabel));
  assert.deepEqual(sources, ["accepted", "fail"]);
  await page.keyboard.press("j");
  await shown(page, "two");

  await page.reload();
  await page.locator("#list .dot.accepted").waitFor();
  assert.equal(await page.locator("#list .dot.rejected").count(), 1);
});

test("a frame that changed meanwhile is refused until it has been checked again", async (t) => {
  const { project, goldens, before, page, faults } = await reviewing(t);
  await shown(page, "one");
  project.draw({ one: square(BLUE) });
  await page.getByRole("button", { name: "Accept" }).click();
  await page.getByText("the frame of ui/one has changed since it was checked").waitFor();
  assert.deepEqual(goldens(), before);
  // Chromium logs every refusal.
  assert.match(faults.splice(0).join(), /^Failed to load resource.*409 \(Conflict\)$/);

  await page.getByRole("button", { name: "Check again" }).click();
  await page.locator(".probe").getByText("#283cdc").waitFor();
  await page.keyboard.press("Shift+A");
  await page.locator(".badge.accepted").waitFor();
  project.run(["compare", "--gate", "exact", "golden/ui/one.png", "frames/one.ppm"], 0);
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
