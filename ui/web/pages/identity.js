// Random secrets by which the kiosk knows a browser again.

export function randomId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * The same at each visit, unless the browser forbids storage.
 * @param {string} name
 */
export function lastingId(name) {
  try {
    const id = localStorage.getItem(name) ?? randomId();
    localStorage.setItem(name, id);
    return id;
  } catch {
    return randomId();
  }
}
