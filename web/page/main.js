// The study board. Each drawing asks the present view for its scene, and frames it.

import {
  followAddress,
  keepForReload,
  linkTo,
  navigate,
  record,
  restoreAfterReload,
  VIEWS,
} from "./address.js";
import { analyseScene } from "./analyse.js";
import { runWantedJob } from "./answers.js";
import { dialog, showDialog } from "./dialogs.js";
import { draw, h } from "./dom.js";
import { ask, connect, isAbsent, isStaticSite, status } from "./engine.js";
import { exploreScene } from "./explore.js";
import { navigation } from "./layout.js";
import { listenForGames, restoreLoaded } from "./loaded.js";
import { playScene } from "./play.js";
import { practiseScene } from "./practise.js";
import { complain, notice, onRedraw, redraw, sentence, tell } from "./redraw.js";
import { reviewGameScene } from "./review.js";
import { listenToKeys, stage } from "./stage.js";
import { iconButton } from "./widgets.js";
import { freshWork, loadWork, readStored, saveWork, store, work } from "./work.js";

/** Browsers limit how often an address may change, so work is saved at most this often. */
const SAVE_MILLISECONDS = 350;

/** @type {Record<View, {title: string, scene: () => Scene | undefined, part: keyof Work}>} */
const ACTIVITIES = {
  play: { title: "Play", scene: playScene, part: "match" },
  analyse: { title: "Analyse", scene: analyseScene, part: "study" },
  review: { title: "Review", scene: reviewGameScene, part: "study" },
  explore: { title: "Explore", scene: exploreScene, part: "study" },
  practise: { title: "Practise", scene: practiseScene, part: "practice" },
};

/** @type {import("./layout.js").Tool[]} */
const TOOLS = [
  { icon: "open", label: "Open", action: () => showDialog("open") },
  { icon: "share", label: "Share", action: () => showDialog("share") },
  { icon: "theme", label: "Theme", action: switchTheme },
  { icon: "help", label: "Help", action: () => showDialog("help") },
];

/** @type {Partial<Record<EngineStatus, string>>} */
const BANNERS = {
  loading:
    "The full engine is still arriving. You can play already, but values are rough, and files and reviews must wait.",
  rough: "The full engine did not arrive, so values are rough. Reload to try again.",
  locked: "This page has no key to the engine. Open the whole address that “outflank ui” printed.",
  gone: isStaticSite
    ? "The engine has gone away, or could not start. Your work is saved. Reload to try again."
    : "The engine has gone away. Your work is saved. Run “outflank ui” again, and open the address that it prints.",
};

/** @type {Scene} What is on the screen. It stays there until the next scene is complete. */
let scene = {
  frame: {
    board: "-".repeat(64),
    side: "X",
    last: null,
    passed: false,
    legal: {},
    black: 0,
    white: 0,
    final: null,
    opening: null,
  },
  game: { moves: [] },
  ply: 0,
  controls: null,
  panel: null,
};
/** @type {((scene: Scene) => void)[]} What the user has done, until there is a scene to do it on. */
const inputs = [];
let isSaveDue = false;
let hasWarnedOfStorage = false;
let isFollowingAddress = true;

function nextScene() {
  const { scene: make, part } = ACTIVITIES[work.preferences.view];
  try {
    return make();
  } catch (error) {
    // Only damaged storage can hold an impossible game.
    const fresh = freshWork()[part];
    if (JSON.stringify(work[part]) === JSON.stringify(fresh)) throw error;
    Object.assign(work, { [part]: fresh });
    complain(`The saved board could not be restored. ${sentence(error)}`);
    return undefined;
  }
}

function render() {
  const { view, theme, turns } = work.preferences;
  const next = nextScene();
  scene = next ?? {
    ...scene,
    onSquare: (square) => withScene((scene) => scene.onSquare?.(square)),
  };
  const onTurn = () => {
    work.preferences.turns = (turns + 1) % 4;
    redraw();
  };
  const text = BANNERS[status];
  const banner =
    text &&
    h("p.banner", { role: isAbsent() ? "alert" : "status", class: isAbsent() && "fault" }, text);
  const content = [
    navigation(view, VIEWS.map(destination), TOOLS),
    stage(scene, { turns, onTurn, title: ACTIVITIES[view].title, banner }),
    toast(),
    dialog(scene),
  ];
  runWantedJob();
  document.documentElement.style.colorScheme = theme ?? "";
  document.title = `${ACTIVITIES[view].title} · Outflank`;
  draw(/** @type {Element} */ (document.getElementById("app")), content);
  if (!isSaveDue) setTimeout(save, SAVE_MILLISECONDS);
  isSaveDue = true;

  if (next && inputs.length > 0) {
    inputs.shift()?.(next);
    redraw();
  }
}

/**
 * A quick user can be ahead of the engine's replies, and must lose no move by it.
 * @param {(scene: Scene) => void} input
 */
function withScene(input) {
  inputs.push(input);
  redraw();
}

function save() {
  isSaveDue = false;
  if (!isFollowingAddress) record();
  if (!saveWork() && !hasWarnedOfStorage) {
    hasWarnedOfStorage = true;
    complain("This browser is not keeping your work, so a reload will lose it.");
  }
}

/** @param {View} name */
function destination(name) {
  return { name, title: ACTIVITIES[name].title, href: linkTo(name), open: () => navigate(name) };
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (work.preferences.theme ?? system) === "dark" ? "light" : "dark";
  work.preferences.theme = theme === system ? null : theme;
  redraw();
}

function toast() {
  const dismiss = notice?.isError && iconButton("close", "Dismiss", () => tell(""));
  return h(
    "div.toasts",
    { role: "status" },
    notice && h("div.toast", null, h("p", null, notice.text), dismiss),
  );
}

/** `outflank ui` hands over its token in the address, which must not keep it: people share links. */
function takeToken() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token) {
    store("token", token);
    history.replaceState(null, "", location.pathname);
  }
  return token;
}

async function follow() {
  isFollowingAddress = true;
  await followAddress();
  isFollowingAddress = false;
  redraw();
}

async function start() {
  loadWork();
  if (!VIEWS.includes(work.preferences.view)) work.preferences = freshWork().preferences;
  restoreAfterReload();
  const token = takeToken();
  onRedraw(render);
  connect(token ?? readStored("token"));
  listenToKeys(withScene);
  listenForGames();
  addEventListener("popstate", () =>
    location.hash.startsWith("#token=") ? location.reload() : follow(),
  );
  // Back returns to the history's entry, so that must be up to date before the page unloads.
  addEventListener("beforeunload", save);
  addEventListener("pagehide", saveWork);
  addEventListener("pagehide", keepForReload);
  // A page that the browser brings back from its cache has lost its connection.
  addEventListener("pageshow", (event) => event.persisted && !isStaticSite && location.reload());
  document.addEventListener("visibilitychange", redraw);
  redraw();

  await follow();
  const { games, skill } = await ask("hello", {});
  if (token && skill) work.match.setup.opponent = `skill ${skill}`;
  await restoreLoaded(games, token !== null);
  redraw();
}

start().catch((error) => isAbsent() || complain(error));
