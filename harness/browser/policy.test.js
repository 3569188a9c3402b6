// The page's modules load from a file and from the server, and no other script does.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inBothBrowsers, shows } from "./both.js";
import { GREEN, RED, square } from "./pictures.js";
import { Sandbox } from "./support.js";

inBothBrowsers((open) => {
  test("the page runs its own scripts and none that was put into it", async (t) => {
    const project = new Sandbox(t).accept({ one: square(RED) });
    project.draw({ one: square(GREEN) });
    await shows(await open(t, await project.serve(["review"])), "one");

    const mark = "document.documentElement.dataset.ran=1";
    const foreign = `<script>${mark}</script><script type="module" src="data:text/javascript,${mark}"></script>`;
    const html = project.read("reports/index.html").toString();
    project.write("spoilt.html", html.replace("</body>", `${foreign}</body>`));
    const page = await open(t, project.url("spoilt.html"), { mayComplain: true });
    await shows(page, "one");
    assert.equal(await page.evaluate(() => document.documentElement.dataset.ran), undefined);
  });
});
