// Any module may ask for the page to be drawn again, and may tell the user something.

const NOTICE_MILLISECONDS = 4000;

let render = () => {};
let isDue = false;
let noticeTimer = 0;

/** @type {{text: string, isError: boolean} | null} */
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
 * Shows a message for a few seconds, or hides it if the text is empty.
 * @param {string} text
 */
export function tell(text) {
  notice = text ? { text, isError: false } : null;
  clearTimeout(noticeTimer);
  if (text) noticeTimer = setTimeout(() => tell(""), NOTICE_MILLISECONDS);
  redraw();
}

/**
 * Shows an error until it is dismissed.
 * @param {unknown} error
 */
export function complain(error) {
  tell("");
  notice = { text: sentence(error), isError: true };
}

/**
 * A message with a full stop, and a capital unless it begins with a square or a file's name.
 * @param {unknown} error
 */
export function sentence(error) {
  const text = error instanceof Error ? error.message : String(error);
  return text.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase()).replace(/\.?$/, ".");
}
