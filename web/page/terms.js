// Othello's terms in running text. Each is a button that shows its meaning.

import { draw, h } from "./dom.js";
import { GLOSSARY } from "./glossary.js";

/** A term in the singular or the plural. Splitting by it leaves the terms at the odd indices. */
const TERM = new RegExp(`\\b((?:${GLOSSARY.map(([name]) => name).join("|")})(?:e?s)?)\\b`, "i");

/** @param {string} name */
const idOf = (name) => `term-${name.replaceAll(" ", "-")}`;

// The browser opens and closes a popover by itself, so these need no state and no redrawing.
draw(
  document.body.appendChild(document.createElement("div")),
  GLOSSARY.map(([name, meaning]) =>
    h(
      "div.meaning",
      { id: idOf(name), popover: "auto", role: "dialog", "aria-label": name },
      h("h2", null, name.charAt(0).toUpperCase() + name.slice(1)),
      h("p", null, meaning),
      h("button", { type: "button", popovertarget: idOf(name), autofocus: true }, "Close"),
    ),
  ),
);

/**
 * Text in which the first mention of each term can be tapped.
 * @param {string} text
 * @returns {Child}
 */
export function withTerms(text) {
  const seen = new Set();
  return text.split(TERM).map((part, index) => {
    const isIt = (/** @type {string} */ name) => part.toLowerCase().startsWith(name.toLowerCase());
    const name = index % 2 === 1 && GLOSSARY.find(([name]) => isIt(name))?.[0];
    if (!name || seen.has(name)) return part;
    seen.add(name);
    return h("button.term", { type: "button", popovertarget: idOf(name) }, part);
  });
}
