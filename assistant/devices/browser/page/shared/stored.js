// What this browser remembers. Storage may be forbidden, and a page works without it until it is reloaded.

/** @type {Map<string, string>} */
const forNow = new Map();

/** @param {string} name */
export function recalled(name) {
  try {
    return forNow.get(name) ?? localStorage.getItem(name);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  forNow.set(name, value);
  try {
    localStorage.setItem(name, value);
  } catch {
    return;
  }
}
