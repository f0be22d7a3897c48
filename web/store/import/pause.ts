/** The longest that the import's own loops keep the page busy. */
const SLICE_MS = 12;

let lastPause = 0;

/** Lets the page paint now and then. By a message, since a background tab slows timers to one a minute. */
export async function pause(): Promise<void> {
  if (performance.now() - lastPause < SLICE_MS) return;
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(undefined);
  });
  port1.close();
  lastPause = performance.now();
}
