import { signal } from '@preact/signals';
import { proxy } from 'comlink';
import { service } from './connection.ts';

/** Rises whenever this tab changes own work, by a merge too. */
export const workChanges = signal(0);

service.watchWork(proxy(() => void workChanges.value++));
