/** Gives each part's result in turn, and reads the next one meanwhile. */
export async function* readAhead<Value>(count: number, read: (part: number) => Promise<Value>) {
  let next = count > 0 ? read(0) : undefined;
  for (let part = 0; next; part++) {
    const value = await next;
    next = part + 1 < count ? read(part + 1) : undefined;
    // Its failure is heard in its turn, or not at all if the restore ends first.
    next?.catch(() => {});
    yield { part, value };
  }
}
