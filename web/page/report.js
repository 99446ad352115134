// The one-file page of `outflank analyze --html`. It has its reviews built in, and no engine.

import { draw, h } from "./dom.js";
import { brand } from "./layout.js";
import { listenToKeys, stage } from "./stage.js";
import { reviewScene } from "./verdicts.js";
import { select } from "./widgets.js";

/** @type {[ReviewedGame, ...ReviewedGame[]]} */
const games = JSON.parse(document.getElementById("data")?.textContent ?? "");
/** @type {[number, string][]} */
const titles = games.map(({ game }, index) => [
  index,
  `${index + 1}. ${game.black ?? "Black"} – ${game.white ?? "White"}`,
]);

/** The place is kept in the address, so that a reload or a link comes back to it. */
let place = { index: 0, ply: 0 };
let turns = 0;
let addressTimer = 0;

function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [index, ply] = [Number(fields.get("game")) - 1, Number(fields.get("at"))];
  place = games[index]?.frames[ply] ? { index, ply } : { index: 0, ply: 0 };
  render();
}

/**
 * @param {number} index
 * @param {number} ply
 */
function show(index, ply) {
  place = { index, ply };
  render();
  // Browsers limit how often an address may change.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(
    () => history.replaceState(null, "", `#v=1&game=${index + 1}&at=${ply}`),
    100,
  );
}

function scene() {
  const { index, ply } = place;
  const { game, frames, review } = games[index] ?? games[0];
  const frame = /** @type {Frame} */ (frames[ply]);
  return reviewScene({ game, frame, ply, goTo: (ply) => show(index, ply) }, review);
}

function render() {
  const picker = select("Game", place.index, titles, (index) => show(Number(index), 0));
  const onTurn = () => {
    turns = (turns + 1) % 4;
    render();
  };
  draw(/** @type {Element} */ (document.getElementById("app")), [
    h("header", null, brand(), games.length > 1 && picker),
    stage(scene(), { turns, onTurn, title: "Review" }),
  ]);
}

listenToKeys((input) => input(scene()), scene);
addEventListener("hashchange", readAddress);
readAddress();
