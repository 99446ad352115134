// What surrounds a view: the navigation, and the sheet that holds the view's panel.
//
// The navigation is a side bar, or a row of tabs on an upright phone. Small screens show only the
// most used views there, and put the other views and the tools in a menu. The styles decide which.

import { h } from "./dom.js";
import { icon } from "./icons.js";

/** The views that have a tab on even the smallest screen. */
const PINNED_VIEWS = ["play", "analyse", "review", "practise", "library"];
/** A pointer that moves further than this on the grip is dragging, and not tapping. */
const DRAG_PIXELS = 16;

/** @typedef {{name: View, title: string, href: string, open: () => void}} Destination */
/** @typedef {{icon: import("./icons.js").Icon, label: string, action: () => void}} Tool */

/**
 * @param {View} current
 * @param {Destination[]} destinations
 * @param {Tool[]} tools
 */
export function navigation(current, destinations, tools) {
  const link = (/** @type {Destination} */ { name, title, href, open }) => {
    const onclick = (/** @type {MouseEvent} */ event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      open();
    };
    const props = {
      class: PINNED_VIEWS.includes(name) && "pinned",
      href,
      onclick,
      "aria-current": name === current ? "page" : null,
    };
    return h("a.tab", props, icon(name), h("span", null, title));
  };
  const toolButtons = tools.map((tool) =>
    h("button.tab", { type: "button", onclick: tool.action }, icon(tool.icon), tool.label),
  );
  const unpinned = destinations.filter(({ name }) => !PINNED_VIEWS.includes(name));
  const inMenu = unpinned.find(({ name }) => name === current);
  const closeMenu = () => document.getElementById("menu")?.hidePopover();
  return h(
    "nav",
    { "aria-label": "Views" },
    brand(),
    destinations.map(link),
    h("div.tools", null, toolButtons),
    h(
      "button.tab.more",
      { type: "button", popovertarget: "menu", class: inMenu && "current" },
      icon("more"),
      "More",
    ),
    h(
      "div",
      { id: "menu", popover: "auto", onclick: closeMenu },
      h("div", null, unpinned.map(link)),
      h("div", null, toolButtons),
    ),
  );
}

export function brand() {
  const discs = /** @type {Side[]} */ (["O", "X", "X", "O"]).map((side) => h("i", { class: side }));
  return h("h1.brand", null, h("span.logo", null, discs), h("span", null, "Outflank"));
}

/** What the sheet last held. When that changes, the sheet goes to the height that suits it. */
let lastContent = "";

/**
 * The panel. On an upright phone it has a grip that draws it up, which shrinks the board.
 * @param {Scene} scene
 * @param {string} title
 * @param {Child} banner
 */
export function sheet({ panel, isList = false }, title, banner) {
  const after = () => {
    const content = `${title} ${isList}`;
    if (content !== lastContent) raiseSheet(isList);
    lastContent = content;
  };
  return h(
    "div.sheet",
    { after },
    grip(),
    banner,
    h("div.panel", { key: title, role: "region", "aria-label": title, tabindex: 0 }, panel),
  );
}

/**
 * The grip's `aria-expanded` is the only record of the sheet's height, and the styles follow it.
 * @param {boolean} isRaised
 */
export function raiseSheet(isRaised) {
  document.querySelector(".grip")?.setAttribute("aria-expanded", String(isRaised));
}

let pressedAt = 0;
let hasDragged = false;

function grip() {
  const target = (/** @type {Event} */ event) => /** @type {Element} */ (event.currentTarget);
  const onpointerdown = (/** @type {PointerEvent} */ event) => {
    [pressedAt, hasDragged] = [event.clientY, false];
    target(event).setPointerCapture(event.pointerId);
  };
  const onpointermove = (/** @type {PointerEvent} */ event) => {
    const risen = pressedAt - event.clientY;
    if (event.buttons !== 1 || Math.abs(risen) < DRAG_PIXELS) return;
    hasDragged = true;
    raiseSheet(risen > 0);
  };
  const onclick = (/** @type {MouseEvent} */ event) => {
    const isByKeyboard = event.detail === 0;
    if (isByKeyboard || !hasDragged)
      raiseSheet(target(event).getAttribute("aria-expanded") !== "true");
  };
  const props = { type: "button", "aria-label": "Larger panel" };
  return h("button.grip", { ...props, onpointerdown, onpointermove, onclick });
}

/** Brings the top of the panel into view, for news that appears there. */
export function showPanelTop() {
  document.querySelector(".panel")?.scrollTo(0, 0);
}
