// The icons. Each view has one of its own name.

import { h } from "./dom.js";

/** Strokes on a square of 24 units. */
const ICONS = {
  first: "M6 6v12M18 6l-7 6 7 6",
  back: "M15 6l-7 6 7 6",
  forward: "M9 6l7 6-7 6",
  last: "M18 6v12M6 6l7 6-7 6",
  turn: "M4 10.5h9.5V20H4zM11 4.5h2a7 7 0 0 1 7 7v2M17.5 11.5L20 14l2.5-2.5",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  resign: "M6 21V4M6 4.5h12l-3 4.25L18 13H6",
  comment: "M6 5h12a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2h-6l-4 4v-4H6a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2z",
  bin: "M4.5 7h15M9.5 7V4.5h5V7M6.5 7l1 12.5h9l1-12.5M10.5 11v5M13.5 11v5",
  add: "M12 5v14M5 12h14",
  edit: "M4 20l1-4.5L16 4.5 19.5 8 8.5 19zM13.5 7l3.5 3.5",
  filter: "M4 6.5h16M7 12h10M10 17.5h4",
  more: "M4.5 7h15M4.5 12h15M4.5 17h15",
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
  learn: "M2.5 9.5L12 5l9.5 4.5L12 14zM6.5 11.8V16c3 2.7 8 2.7 11 0v-4.2M21.5 9.5V15",
  repertoire:
    "M6.5 3.5a2 2 0 1 0 0 4 2 2 0 0 0 0-4M6.5 16.5a2 2 0 1 0 0 4 2 2 0 0 0 0-4M17.5 5.5a2 2 0 1 0 0 4 2 2 0 0 0 0-4M6.5 7.5v9M17.5 9.5c0 5-11 2-11 7",
  library: "M4 4.5h4v15H4zM8 6.5h4v13H8M13.5 7l3.7-1 3.5 12.5-3.7 1z",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export function icon(name) {
  return h(
    "svg.icon",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    h("path", { d: ICONS[name] }),
  );
}
