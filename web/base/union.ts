/** Each value once, in the order of first appearance. */
export const union = <Value>(mine: Value[], theirs: Value[]): Value[] => [...new Set([...mine, ...theirs])];
