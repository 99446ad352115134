// The board as a PNG picture.

import { coordinates, squareAt, squareIndex } from "./board.js";
import { valueText } from "./words.js";

const [SQUARE, RIM] = [120, 48];
const SIZE = 8 * SQUARE + 2 * RIM;

/**
 * @param {Scene} scene
 * @param {number} turns
 * @returns {Promise<Blob | null>}
 */
export function picture({ frame, values }, turns) {
  const canvas = Object.assign(document.createElement("canvas"), { width: SIZE, height: SIZE });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const centre = (/** @type {number} */ line) => RIM + (line + 0.5) * SQUARE;
  /** @type {(x: number, y: number, radius: number, colour: string) => void} */
  const circle = (x, y, radius, colour) => {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill();
  };
  /** @type {(x: number, y: number, size: number, text: string) => void} */
  const write = (x, y, size, text) => {
    Object.assign(pen, {
      fillStyle: "#fff",
      font: `600 ${size}px system-ui, sans-serif`,
      textAlign: "center",
      textBaseline: "middle",
    });
    pen.fillText(text, x, y);
  };

  pen.fillStyle = "#173d2e";
  pen.fillRect(0, 0, SIZE, SIZE);
  const { top, left } = coordinates(turns);
  for (const [line, text] of top.entries()) write(centre(line), RIM / 2, 26, text);
  for (const [line, text] of left.entries()) write(RIM / 2, centre(line), 26, text);
  for (let place = 0; place < 64; place++) {
    const [row, column] = [place >> 3, place & 7];
    const [square, x, y] = [squareAt(row, column, turns), centre(column), centre(row)];
    const disc = frame.board.charAt(squareIndex(square));
    const value = values?.find(({ move }) => move === square);
    pen.fillStyle = "#2a7655";
    pen.fillRect(x - SQUARE / 2 + 1, y - SQUARE / 2 + 1, SQUARE - 2, SQUARE - 2);
    if (disc !== "-") circle(x, y, 0.42 * SQUARE, disc === "X" ? "#17191b" : "#f7f5ef");
    if (square === frame.last) circle(x, y, 0.08 * SQUARE, "#f0603c");
    if (value) write(x, y, 34, valueText(value));
  }
  return new Promise((resolve) => canvas.toBlob(resolve));
}
