// Keeps what Python asks us to keep, as text that only Python reads.

const unsaved = new Map(); // what the browser refused, kept for as long as the tab is open

export function keyFor(part, query) {
  const params = new URLSearchParams(query);
  const page = params.get("page") || (params.has("machine") ? "lab" : "home");
  const slot = (params.get("machine") ?? "hexapawn").trim().toLowerCase();
  return `matchwits:${part === "state" ? `state:${page}` : part}:${slot}`;
}

export function read(key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** Returns false if the browser would not store it. */
export function write(key, text) {
  try {
    if (text === null) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, text);
    return false;
  }
}
