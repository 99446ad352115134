// Buttons and fields.

import { fieldValue, h } from "./dom.js";
import { icon } from "./icons.js";

/** @typedef {import("./icons.js").Icon} Icon */
/** @typedef {(() => unknown) | false | null | undefined} Action Without one, a button is disabled. */

/**
 * A button that cannot act stays focusable, so that the keyboard does not lose its place.
 * @param {Child} label
 * @param {Action} action
 * @param {Props} [props]
 */
export function button(label, action, props) {
  const onclick = (/** @type {MouseEvent} */ event) => {
    // A button that kept the focus after a click would be pressed again by a stray Space or Enter.
    if (event.detail > 0) /** @type {HTMLElement} */ (event.currentTarget).blur();
    if (action) action();
  };
  return h(
    "button",
    { type: "button", onclick, "aria-disabled": action ? null : true, ...props },
    label,
  );
}

/**
 * @param {Icon} name
 * @param {string} label
 * @param {Action} action
 */
export function iconButton(name, label, action) {
  return button(icon(name), action, { class: "quiet round", "aria-label": label, title: label });
}

/**
 * @param {string} label
 * @param {string | number} value
 * @param {[value: string | number, text: string][]} options
 * @param {(value: string) => void} onChange
 */
export function select(label, value, options, onChange) {
  const onchange = (/** @type {Event} */ event) => onChange(fieldValue(event));
  const items = options.map(([value, text]) => h("option", { value }, text));
  return h("label.field", null, h("span", null, label), h("select", { value, onchange }, items));
}

/**
 * A row of buttons of which one is chosen.
 * @template {string} T
 * @param {string} label
 * @param {T} chosen
 * @param {[value: T, content: Child][]} options
 * @param {(value: T) => void} onChange
 */
export function choice(label, chosen, options, onChange) {
  const buttons = options.map(([value, content]) =>
    button(content, () => onChange(value), { "aria-pressed": value === chosen }),
  );
  return h("div.choice", { role: "group", "aria-label": label }, buttons);
}

/**
 * @param {Child} title
 * @param {Child[]} content
 */
export function section(title, ...content) {
  return h("section", null, h("h2", null, title), content);
}

/**
 * A small disc that stands for a side in running text.
 * @param {Side} side
 */
export function chip(side) {
  return h("span.chip", {
    class: side,
    role: "img",
    "aria-label": side === "X" ? "Black" : "White",
  });
}

/**
 * @param {string} label
 * @param {number} [share] From 0 to 1, if it is known.
 */
export function progress(label, share) {
  const percent = share === undefined ? null : Math.round(100 * share);
  const bar = h("div", { style: percent === null ? null : `width: ${percent}%` });
  const props = { role: "progressbar", "aria-label": label, "aria-valuenow": percent };
  return h("div.progress", props, bar);
}

/**
 * @param {Child[]} headings
 * @param {Child} rows
 */
export function table(headings, rows) {
  const cells = headings.map((heading) => h("th", { scope: "col" }, heading));
  return h("table", null, h("thead", null, h("tr", null, cells)), h("tbody", null, rows));
}
