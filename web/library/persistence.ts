let asked = false;

/** Asks the browser, once a visit, never to evict the library. Firefox puts the question to the user. */
export function askToPersist(): void {
  if (!asked) navigator.storage?.persist?.().catch(() => false);
  asked = true;
}
