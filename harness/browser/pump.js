// An insulin pump's 36 screens, in a git repository. A branch changes a status icon on 33, and the dose on one.
import { ppm } from "./pictures.js";
import { Sandbox } from "./support.js";

/** @import { Scope } from "./support.js" */

const [WIDTH, HEIGHT] = [240, 160];
/** Three columns by five rows. @type {Record<string, string>} */
const GLYPHS = { 6: "111100111101111", 8: "111101111101111", m: "000000111111101", g: "111101111001111" };
const CLOCK = "{ x = 4, y = 4, width = 40, height = 12 }";

/** @param {number} number @param {{icon: boolean, dose: string, clock: number}} state */
export function screen(number, { icon, dose, clock }) {
  return ppm(WIDTH, HEIGHT, (x, y) => {
    if (x >= 4 && x < 44 && y >= 4 && y < 16) return [(x * clock) & 255, 180, 180];
    if (x >= 210 && x < 232 && y >= 5 && y < 15) return icon && x < 226 ? [250, 190, 40] : [90, 220, 120];
    if (y < 20) return [28, 34, 52];
    const [column, row] = [Math.floor((x - 37) / 2), Math.floor((y - 116) / 2)];
    const glyph = row >= 0 && row < 5 && column >= 0 && column % 4 < 3 && GLYPHS[dose[column >> 2]];
    if (glyph && glyph[row * 3 + (column % 4)] === "1") return [235, 235, 240];
    return x >= 20 && x < 40 + number * 5 && y >= 50 && y < 80 ? [60, 110, 200] : [12, 14, 20];
  });
}

/** @param {Sandbox} project @param {boolean} isBranch @param {number} clock */
export function draw(project, isBranch, clock) {
  for (let number = 0; number < 36; number++) {
    const name = number === 20 ? "dose" : `${number < 20 ? "alarm" : "menu"}-${String(number).padStart(2, "0")}`;
    const dose = name === "dose" ? `${isBranch ? 8 : 6} mg` : "";
    project.draw({ [name]: screen(number, { icon: isBranch && number < 33, dose, clock: clock + number }) });
  }
}

/** The branch's frames are drawn, and not yet accepted. @param {Scope} scope */
export function pump(scope) {
  const project = new Sandbox(scope);
  project.write("cases/pump.toml", `format = 1\nignore = [${CLOCK}]\n[reference]\ndir = "frames"\n`);
  project.write(".gitignore", "reports/\n");
  draw(project, false, 1);
  project.run(["update"], 0);
  project.git("init", "--initial-branch=main");
  project.commit();
  project.git("switch", "--create", "icon");
  draw(project, true, 2);
  return project;
}
