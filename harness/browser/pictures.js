// Small pictures for test projects, as Netpbm. Several files joined are an animation.

/** @typedef {[number, number, number]} Rgb */

/** @type {Record<"RED" | "GREEN" | "BLUE" | "DARK", Rgb>} */
export const { RED, GREEN, BLUE, DARK } = {
  RED: [220, 40, 40],
  GREEN: [40, 200, 60],
  BLUE: [40, 60, 220],
  DARK: [30, 30, 30],
};

/** @param {number} width @param {number} height @param {(x: number, y: number) => ArrayLike<number>} colour */
export function ppm(width, height, colour) {
  const pixels = Buffer.alloc(width * height * 3);
  for (let at = 0; at < width * height; at++) pixels.set(colour(at % width, Math.floor(at / width)), at * 3);
  return Buffer.concat([Buffer.from(`P6\n${width} ${height}\n255\n`), pixels]);
}

/** 48×32: a square of 16 on dark grey, from row 8. @param {Rgb} colour */
export function square(colour, left = 16) {
  return ppm(48, 32, (x, y) => (x >= left && x < left + 16 && y >= 8 && y < 24 ? colour : DARK));
}
