import { databaseName, isKept } from './connection.ts';

/**
 * Tabs take turns at the folders, or each would take one that both are adding for a new one, and a rescan
 * would miss the files that are being moved.
 */
export const inTurn = async <Result>(signal: AbortSignal, work: () => Promise<Result>): Promise<Result> =>
  isKept ? navigator.locks.request(`${databaseName} import`, { signal }, work) : work();
