// The modal dialog, of which there is one at a time.

import { h } from "./dom.js";
import { redraw, sentence } from "./redraw.js";
import { iconButton } from "./widgets.js";

/** @type {{title: string, content: (scene: Scene) => Child} | null} */
let shown = null;
let message = { text: "", isError: false };

/**
 * @param {string} title
 * @param {(scene: Scene) => Child} content
 */
export function showDialog(title, content) {
  [shown, message] = [
    { title, content },
    { text: "", isError: false },
  ];
  redraw();
}

/** Closing the element itself gives the focus back to where it was. */
export function closeDialog() {
  document.querySelector("dialog")?.close();
}

/**
 * Shows a message or an error in the dialog, which hides the page's own.
 * @param {unknown} news
 */
export function say(news) {
  message = { text: sentence(news), isError: news instanceof Error };
  redraw();
}

/** @param {Scene} scene */
export function dialog(scene) {
  if (!shown) return null;
  const opened = shown;
  const after = (/** @type {HTMLElement} */ element) => {
    if (!element.dataset.wasShown) /** @type {HTMLDialogElement} */ (element).showModal();
    element.dataset.wasShown = "yes";
  };
  const onclose = () => {
    if (shown === opened) shown = null;
    redraw();
  };
  return h(
    "dialog",
    { key: opened.title, "aria-labelledby": "dialog-title", closedby: "any", after, onclose },
    h(
      "div.title",
      null,
      h("h2.headline", { id: "dialog-title" }, opened.title),
      iconButton("close", "Close", closeDialog),
    ),
    opened.content(scene),
    h("p", { role: "status", class: message.isError ? "fault" : "note" }, message.text),
  );
}
