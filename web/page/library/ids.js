// The ids of the library's items, which are 64-bit numbers in hexadecimal.

/** @param {bigint} number */
function asId(number) {
  return number.toString(16).padStart(16, "0");
}

/** @param {unknown} text */
export function isId(text) {
  return typeof text === "string" && /^[0-9a-f]{16}$/.test(text);
}

export function randomId() {
  return asId(crypto.getRandomValues(new BigUint64Array(1))[0] ?? 0n);
}

/**
 * The same id for the same text, by FNV-1a. Stored documents are found by it, so it cannot change.
 * @param {string} text
 */
export function idOf(text) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text))
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return asId(hash);
}
