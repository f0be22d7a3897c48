/** A slash parts the levels of a town's path, so one within a name becomes a division slash. */
export const asLevel = (name: string): string => name.replaceAll('/', '∕').trim();
