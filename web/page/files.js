// Choosing files.

import { h } from "./dom.js";
import { button } from "./widgets.js";

/**
 * A button that opens the system's file chooser. Its input stays in the document, because Safari
 * on iOS may discard a detached one before the user has chosen.
 * @param {Child} label
 * @param {(files: File[]) => void} onFiles
 * @param {Props} [props] The button's.
 */
export function filePicker(label, onFiles, props) {
  /** @type {HTMLElement | undefined} */
  let input;
  const after = (/** @type {HTMLElement} */ element) => {
    input = element;
  };
  const onchange = (/** @type {Event} */ event) => {
    const chooser = /** @type {HTMLInputElement} */ (event.target);
    const files = [...(chooser.files ?? [])];
    // Otherwise choosing the same file again would not be a change.
    chooser.value = "";
    if (files.length > 0) onFiles(files);
  };
  return [
    button(label, () => input?.click(), props),
    h("input", { type: "file", multiple: true, hidden: true, after, onchange }),
  ];
}
