// What must outlive the page: in localStorage, or in memory where that is blocked or full.

const fallback = new Map();

export function recall(key) {
  if (fallback.has(key)) return fallback.get(key);
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

export function keep(key, value) {
  try {
    if (value) localStorage.setItem(key, JSON.stringify(value));
    else localStorage.removeItem(key);
    fallback.delete(key);
  } catch {
    fallback.set(key, value);
  }
}
