// The study board. Each drawing asks the present view for its scene, and frames it.

import { followAddress, navigate, record, STUDY_VIEWS, VIEWS } from "./address.js";
import { analyseScene } from "./analyse.js";
import { runWantedJob } from "./answers.js";
import { absentScene, banner } from "./banners.js";
import { dialog } from "./dialog.js";
import { draw, h } from "./dom.js";
import { ask, connect, isAbsent, isStaticSite } from "./engine.js";
import { exploreScene } from "./explore.js";
import { showHelp } from "./help.js";
import { navigation } from "./layout.js";
import { browserStore } from "./library/browser-store.js";
import { entryOf } from "./library/entries.js";
import { folderStore } from "./library/folder-store.js";
import { hasRefusedWork, item, openLibrary } from "./library/items.js";
import { migrate, migrateHistoryStep } from "./library/migration.js";
import { libraryScene } from "./library/view.js";
import { linkTo } from "./links.js";
import { restoreLoaded } from "./loaded.js";
import { listenForGames, showGame, showOpen } from "./opening.js";
import { pausePlay, playScene, presetOpponent, takeUnreviewedGame } from "./play.js";
import { practiseScene } from "./practise.js";
import { complain, notice, onRedraw, redraw, sentence, tell } from "./redraw.js";
import { reviewGameScene } from "./review.js";
import { showShare } from "./share.js";
import { isLongSolve } from "./solving.js";
import { listenToKeys, stage } from "./stage.js";
import { button, iconButton } from "./widgets.js";
import { freshWork, loadWork, recall, remember, saveWork, work } from "./work.js";

/** Browsers limit how often an address may change. */
const ADDRESS_MILLISECONDS = 350;

/**
 * A view that is loaded when it is first shown, which keeps the site's first download small.
 * @param {() => Promise<() => Scene | undefined>} load
 * @returns {() => Scene | undefined}
 */
function onDemand(load) {
  /** @type {(() => Scene | undefined) | undefined} */
  let scene;
  return () => {
    if (scene) return scene();
    load().then((loaded) => {
      scene = loaded;
      redraw();
    });
    return undefined;
  };
}

const learnScene = onDemand(async () => (await import("./learn.js")).learnScene);
const repertoireScene = onDemand(
  async () => (await import("./repertoire/view.js")).repertoireScene,
);

/**
 * `part` is the part of `work` that the view shows, and that is reset if it cannot be shown.
 * @type {Record<View, {title: string, scene: () => Scene | undefined, part: keyof Work}>}
 */
const ACTIVITIES = {
  play: { title: "Play", scene: playScene, part: "match" },
  analyse: { title: "Analyse", scene: analyseScene, part: "study" },
  review: { title: "Review", scene: reviewGameScene, part: "study" },
  explore: { title: "Explore", scene: exploreScene, part: "study" },
  practise: { title: "Practise", scene: practiseScene, part: "practice" },
  learn: { title: "Learn", scene: learnScene, part: "practice" },
  repertoire: { title: "Repertoire", scene: repertoireScene, part: "practice" },
  library: { title: "Library", scene: libraryScene, part: "study" },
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
  isIdle: true,
  controls: null,
  panel: null,
};
/** @type {((scene: Scene) => void)[]} What the user has done, until there is a scene to do it on. */
const inputs = [];
let isAddressDue = false;
/** While the library opens or the address is followed, `work` is not yet where the user will be. */
let isArriving = true;
let hasJustReset = false;

function nextScene() {
  if (isArriving) return undefined;
  const { view } = work.preferences;
  const { scene: make, part } = ACTIVITIES[view];
  if (view !== "play") pausePlay();
  if (STUDY_VIEWS.includes(view)) work.match.isUnreviewed = false;
  try {
    const next = make();
    hasJustReset &&= !next;
    return part === "study" && !entryOf(work.study) ? undefined : next;
  } catch (error) {
    // Only damaged storage can hold an impossible game. The stored entry itself is left alone.
    if (hasJustReset) throw error;
    hasJustReset = true;
    Object.assign(work, { [part]: freshWork()[part] });
    complain(`The saved board could not be restored. ${sentence(error)}`);
    return undefined;
  }
}

function render() {
  const next = isAbsent() ? absentScene(scene) : nextScene();
  scene = next ?? {
    ...scene,
    onSquare: (square) => withScene((scene) => scene.onSquare?.(square)),
  };
  const { view, theme, turns } = work.preferences;
  const onTurn = () => {
    work.preferences.turns = (turns + 1) % 4;
    redraw();
  };
  const { title } = ACTIVITIES[view];
  const content = [
    header(),
    stage(scene, { turns, onTurn, title, banner: banner(), isStale: !next }),
    toast(),
    dialog(scene),
  ];
  runWantedJob();
  document.documentElement.style.colorScheme = theme ?? "";
  document.title = `${title} · Outflank`;
  const focused = document.activeElement;
  draw(/** @type {Element} */ (document.getElementById("app")), content);
  // The keyboard would otherwise start again from the top of the page.
  if (focused && !focused.isConnected && document.activeElement === document.body)
    /** @type {HTMLElement | null} */ (document.querySelector(".panel"))?.focus({
      preventScroll: true,
    });

  if (!isArriving) saveWork();
  if (!isAddressDue) setTimeout(updateAddress, ADDRESS_MILLISECONDS);
  isAddressDue = true;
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

function updateAddress() {
  isAddressDue = false;
  if (!isArriving && !isAbsent()) record();
}

function header() {
  const destinations = VIEWS.map((name) => ({
    name,
    title: ACTIVITIES[name].title,
    href: linkTo(name),
    open: () => navigate(name, name === "review" ? takeUnreviewedGame() : undefined),
  }));
  const switchTheme = () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const theme = (work.preferences.theme ?? system) === "dark" ? "light" : "dark";
    work.preferences.theme = theme === system ? null : theme;
    redraw();
  };
  return navigation(work.preferences.view, destinations, [
    { icon: "open", label: "Open", action: showOpen },
    { icon: "share", label: "Share", action: showShare },
    { icon: "theme", label: "Theme", action: switchTheme },
    { icon: "help", label: "Help", action: showHelp },
  ]);
}

function toast() {
  const { text, isError, offer } = notice ?? {};
  const accept = () => {
    tell("");
    offer?.action();
  };
  const buttons = [
    offer && button(offer.label, accept),
    isError && iconButton("close", "Dismiss", () => tell("")),
  ];
  return h(
    "div.toasts",
    { role: "status" },
    text && h("div.toast", null, h("p", null, text), buttons),
  );
}

/** A message stays until the user does something else. An error stays until it is dismissed. */
function listenForDismissal() {
  const dismiss = (/** @type {Event} */ event) => {
    const isOnToast = event.target instanceof Element && event.target.closest(".toast");
    const isModifier = event instanceof KeyboardEvent && /^(Tab|Shift)$/.test(event.key);
    if (notice && !notice.isError && !isOnToast && !isModifier) tell("");
  };
  document.addEventListener("pointerdown", dismiss, { capture: true });
  document.addEventListener("keydown", dismiss, { capture: true });
}

/**
 * `outflank ui` hands over its token in the address, which must not keep it: people share links.
 * A link that was opened without the token takes its place.
 */
function takeToken() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token) {
    remember("token", token, ["localStorage"]);
    history.replaceState(null, "", location.pathname + (recall("link") ?? ""));
    remember("link", null, ["localStorage"]);
  }
  return token;
}

/** @param {boolean} [isReload] */
async function follow(isReload = false) {
  isArriving = true;
  if (!(await migrateHistoryStep().catch(complain))) await followAddress(isReload);
  if (!VIEWS.includes(work.preferences.view)) work.preferences.view = "play";
  isArriving = false;
  redraw();
  // A reload would take a step that holds nothing for a link, and open a copy of its game.
  updateAddress();
}

function listenToBrowser() {
  addEventListener("popstate", () =>
    location.hash.startsWith("#token=") ? location.reload() : follow(),
  );
  addEventListener("beforeunload", (event) => {
    // Back returns to the history's step, so that must be up to date before the page unloads.
    updateAddress();
    if (isLongSolve() || (hasRefusedWork() && !isAbsent())) event.preventDefault();
  });
  // A page that the browser brings back from its cache has lost its connection.
  addEventListener("pageshow", (event) => event.persisted && !isStaticSite && location.reload());
  // When `outflank ui` starts again, the tab that it opens gives this one the new token.
  addEventListener(
    "storage",
    ({ key }) => isAbsent() && key?.endsWith(".token") && location.reload(),
  );
  document.addEventListener("visibilitychange", redraw);
}

async function start() {
  loadWork();
  const launchToken = takeToken();
  const token = launchToken ?? recall("token");
  onRedraw(render);
  connect(token);
  listenToKeys(withScene, () => scene);
  listenForDismissal();
  listenToBrowser();
  const opened = openLibrary(isStaticSite ? browserStore : folderStore(token));
  listenForGames();
  redraw();

  const isLink = history.state === null && location.hash.includes("moves=");
  const { games, skill } = await ask("hello", {}).catch((error) => {
    if (isLink) remember("link", location.hash, ["localStorage"]);
    throw error;
  });
  await opened;
  await migrate().catch(complain);
  if (launchToken && skill) {
    await item("entries", work.match.id).loaded;
    presetOpponent(`skill ${skill}`);
  }
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  await follow(load?.type === "reload");
  const showFirst = async () => showGame(await ask("game", { index: 0 }), games);
  await Promise.all([restoreLoaded(games), launchToken && games > 0 && showFirst()]);
  redraw();
}

start().catch((error) => isAbsent() || complain(error));
