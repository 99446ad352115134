// Saving a file.

/**
 * @param {Blob} content
 * @param {string} name The browser replaces whatever its system does not allow in a file's name.
 */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
