// Icons, buttons and fields.

import { fieldValue, h } from "./dom.js";

/** Strokes on a square of 24 units. */
const ICONS = {
  first: "M6 6v12M18 6l-7 6 7 6",
  back: "M15 6l-7 6 7 6",
  forward: "M9 6l7 6-7 6",
  last: "M18 6v12M6 6l7 6-7 6",
  turn: "M4 10.5h9.5V20H4zM11 4.5h2a7 7 0 0 1 7 7v2M17.5 11.5L20 14l2.5-2.5",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  hint: "M9.5 18h5M10.5 21h3M9 15c0-2-3-3-3-6.5a6 6 0 0 1 12 0c0 3.5-3 4.5-3 6.5z",
  open: "M3 7a2 2 0 0 1 2-2h4l2 2.5h8a2 2 0 0 1 2 2V17a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2z",
  share: "M12 15V4M8 7.5L12 3.5l4 4M5 12v6a2 2 0 0 0 2 2h10a2 2 0 0 0 2-2v-6",
  help: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M9.5 9.5a2.5 2.5 0 1 1 3.6 2.2c-.8.5-1.1 1-1.1 1.8M12 16.7v.1",
  theme: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
  close: "M6 6l12 12M18 6L6 18",
  play: "M8 5l11 7-11 7z",
  analyse: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M15.5 15.5L20 20",
  review: "M4 4v16h16M7.5 15l3.5-5 3.5 3L19 7",
  explore:
    "M12 6.5C10 5 7 4.5 3.5 5v13c3.5-.5 6.5 0 8.5 1.5 2-1.5 5-2 8.5-1.5V5c-3.5-.5-6.5 0-8.5 1.5v13",
  practise:
    "M12 3.5a8.5 8.5 0 1 0 0 17 8.5 8.5 0 0 0 0-17M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8M12 12v.1",
};

/** @typedef {keyof typeof ICONS} Icon */
/** @typedef {(() => unknown) | false | null | undefined} Action Without one, a button is disabled. */

/** @param {Icon} name */
export function icon(name) {
  return h(
    "svg.icon",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    h("path", { d: ICONS[name] }),
  );
}

/**
 * A button that cannot act stays focusable, so that the keyboard does not lose its place.
 * @param {Child} label
 * @param {Action} action
 * @param {Props} [props]
 */
export function button(label, action, props) {
  const onclick = action ? () => void action() : null;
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
 * @param {string[]} headings
 * @param {Child} rows
 */
export function table(headings, rows) {
  const cells = headings.map((heading) => h("th", { scope: "col" }, heading));
  return h("table", null, h("thead", null, h("tr", null, cells)), h("tbody", null, rows));
}

/** @param {Reason[]} reasons */
export function reasonList(reasons) {
  return h(
    "ul.reasons",
    null,
    reasons.map(({ topic, text }, index) =>
      h(
        "li",
        null,
        h("b", null, topic !== reasons[index - 1]?.topic && topic),
        h("span", null, text),
      ),
    ),
  );
}
