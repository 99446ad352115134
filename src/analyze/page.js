"use strict";

const byId = (id) => document.getElementById(id);
const games = JSON.parse(byId("data").textContent);
const SIDES = { X: "Black", O: "White" };
const MARKS = { "": "", "?": "mistake", "??": "blunder" };
const PLOT = { left: 34, width: 438, middle: 85, reach: 77 };

// The game on show, and how many of its moves have been made.
let review, boards, ply;

// Children that are strings become text, never markup.
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS(byId("board").namespaceURI, tag), attributes, children);

const amount = (discs) => (Number.isInteger(discs) ? String(discs) : discs.toFixed(2));
const signed = (discs) => (discs < 0 ? "" : "+") + amount(discs);
const disc = (side) => html("span", { class: `disc ${side}`, role: "img", "aria-label": SIDES[side] });
const names = (game) => [game.black.name ?? "Black", game.white.name ?? "White"];
const plotX = (index) => PLOT.left + (PLOT.width * index) / review.moves.length;
const nextMistake = () => review.moves.findIndex((move, index) => index >= ply && move.mark) + 1;

function circleOn(square, kind, r) {
  const [cx, cy] = ["abcdefgh".indexOf(square[0]) + 0.5, square[1] - 0.5];
  return svg("circle", { class: kind, cx, cy, r });
}

function drawBoard(move) {
  const parts = [];
  [..."abcdefgh"].forEach((letter, x) => {
    parts.push(svg("text", { x: x + 0.5, y: -0.22 }, letter), svg("text", { x: -0.22, y: x + 0.5 }, x + 1));
    for (let y = 0; y < 8; y++) {
      const side = boards[ply][8 * y + x];
      parts.push(svg("rect", { x, y, width: 1, height: 1 }));
      if (side in SIDES) parts.push(circleOn(letter + (y + 1), side, 0.42));
    }
  });
  if (move?.number) parts.push(circleOn(move.move, "played", 0.11));
  if (move?.loss) parts.push(circleOn(move.best, "best", 0.3));
  byId("board").replaceChildren(...parts);
}

function drawGraph() {
  const forBlack = (move, score) => (move.side === "X" ? score : -score);
  const [first] = review.moves;
  const values = [forBlack(first, first.score + first.loss), ...review.moves.map((move) => forBlack(move, move.score))];
  const range = 8 * Math.max(1, Math.ceil(Math.max(...values.map(Math.abs)) / 8));
  const y = (value) => PLOT.middle - (PLOT.reach * value) / range;
  const outline = values.map((value, index) => `${plotX(index)},${y(value)}`);
  const points = [`${plotX(0)},${y(0)}`, ...outline, `${plotX(review.moves.length)},${y(0)}`].join(" ");
  const band = (top, height) => ({ x: PLOT.left, y: y(top), width: PLOT.width, height });
  const lead = (side, top) => [
    svg("clipPath", { id: `lead${side}` }, svg("rect", band(top, PLOT.reach))),
    svg("polygon", { class: side, points, "clip-path": `url(#lead${side})` }),
  ];
  const dot = (move, index) =>
    move.mark ? svg("circle", { class: MARKS[move.mark], cx: plotX(index + 1), cy: y(values[index + 1]), r: 4 }) : [];
  byId("graph").replaceChildren(
    svg("rect", { class: "ground", ...band(range, 2 * PLOT.reach) }),
    ...lead("X", range),
    ...lead("O", 0),
    ...[[range, `B ${range}`], [0, "0"], [-range, `W ${range}`]].map(([value, label]) =>
      svg("text", { x: 16, y: y(value) }, label)),
    svg("line", { id: "cursor", class: "cursor", y1: y(range), y2: y(-range) }),
    ...review.moves.flatMap(dot),
  );
}

function row(move, index) {
  const cells = [
    [move.number ?? ""],
    [disc(move.side), `${move.move} ${move.mark}`],
    [signed(move.score)],
    [move.loss ? move.best : ""],
    [move.loss ? amount(move.loss) : ""],
    [[index === review.decisive && "decisive", move.exact && "exact"].filter(Boolean).join(", ")],
  ];
  const element = html("tr", { class: MARKS[move.mark] }, ...cells.map((cell) => html("td", {}, ...cell)));
  element.onclick = () => goTo(index + 1);
  return element;
}

function verdict(move) {
  if (!move) return "The start. Step with the arrow keys, or click the board, the graph or a move.";
  if (!move.number) return `${SIDES[move.side]} has to pass.`;
  const played = `${move.number}. ${SIDES[move.side]} plays ${move.move}: ${signed(move.score)}`;
  const better = move.loss ? `${move.best} (ringed) was better by ${amount(move.loss)}.` : "No move was better.";
  return `${played}, ${move.exact ? "proven" : "estimated"}. ${better}`;
}

function goTo(target) {
  ply = Math.max(0, Math.min(review.moves.length, target));
  const move = review.moves[ply - 1];
  drawBoard(move);
  fill(byId("cursor"), { x1: plotX(ply), x2: plotX(ply) }, []);
  byId("verdict").textContent = verdict(move);
  byId("first").disabled = byId("back").disabled = ply === 0;
  byId("next").disabled = byId("last").disabled = ply === review.moves.length;
  byId("mistake").disabled = !nextMistake();
  const rows = [...byId("moves").children];
  rows.forEach((element, index) => element.setAttribute("aria-current", index === ply - 1));
  // Only the list scrolls, so that the board stays in view on a phone.
  byId("sheet").scrollTop = (rows[ply - 1]?.offsetTop ?? 0) - byId("sheet").clientHeight / 2;
}

function showGame(index) {
  ({ review, boards } = games[index]);
  const [black, white] = names(review);
  document.title = `${black} – ${white}: Outflank analysis`;
  byId("players").replaceChildren(disc("X"), html("bdi", {}, black), " – ", disc("O"), html("bdi", {}, white));
  byId("opening").textContent = review.opening ? `Opening: ${review.opening}` : "";
  byId("summary").replaceChildren(...review.summary.map((sentence) => html("p", {}, sentence)));
  byId("moves").replaceChildren(...review.moves.map(row));
  drawGraph();
  goTo(0);
}

// How far across its element a click was, from 0 to 1.
function across(event) {
  const { left, width } = event.currentTarget.getBoundingClientRect();
  return (event.clientX - left) / width;
}

const steps = { first: () => 0, back: () => ply - 1, next: () => ply + 1, last: () => Infinity, mistake: nextMistake };
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" };
for (const [id, step] of Object.entries(steps)) byId(id).onclick = () => goTo(step());
document.onkeydown = (event) => {
  if (!KEYS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  goTo(steps[KEYS[event.key]]());
};
byId("board").onclick = (event) => goTo(ply + (across(event) < 1 / 3 ? -1 : 1));
byId("graph").onclick = (event) => {
  const x = across(event) * byId("graph").viewBox.baseVal.width;
  goTo(Math.round(((x - PLOT.left) / PLOT.width) * review.moves.length));
};

games.forEach((game, index) => byId("games").add(new Option(`${index + 1}. ${names(game.review).join(" – ")}`)));
byId("games").hidden = games.length < 2;
byId("games").onchange = () => showGame(byId("games").selectedIndex);
showGame(0);
