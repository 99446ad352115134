// Any module may ask for the page to be drawn again, and may tell the user something.

let render = () => {};
let isDue = false;

/** @typedef {{label: string, action: () => void}} Offer A button beside a message, such as Undo. */

/** @type {{text: string, isError: boolean, offer?: Offer} | null} */
export let notice = null;

/** @param {() => void} drawPage */
export function onRedraw(drawPage) {
  render = drawPage;
}

/** Draws the page once the present event has been handled. */
export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    render();
  });
}

/**
 * Shows a message until the user next does something, or hides it if the text is empty.
 * @param {string} text
 * @param {Offer} [offer]
 */
export function tell(text, offer) {
  notice = text ? { text, isError: false, offer } : null;
  redraw();
}

/**
 * Shows an error until it is dismissed.
 * @param {unknown} error
 */
export function complain(error) {
  notice = { text: sentence(error), isError: true };
  redraw();
}

/**
 * A message with a full stop, and a capital unless it begins with a square or a file's name.
 * @param {unknown} error
 */
export function sentence(error) {
  const text = error instanceof Error ? error.message : String(error);
  return text.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase()).replace(/\.?$/, ".");
}
