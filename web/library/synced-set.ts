import { batch, type ReadonlySignal, signal } from '@preact/signals';
import type { PhotoId } from '../catalogue/photo.ts';
import { isDiskFull } from '../store/failures.ts';
import { reportFailure } from '../ui/notice.tsx';

interface Change {
  isOn: boolean;
  isUnstored?: true;
}

/**
 * A stored set of photos that shows a change at once. Only changes travel, so one costs the same however
 * large the set is, and those of two tabs add up.
 */
export class SyncedSet {
  readonly #version = signal(0);
  readonly #size = signal(0);
  readonly #stored = new Set<PhotoId>();
  /** The latest change to each photo that the worker has yet to answer. An earlier one's echo can't undo it. */
  readonly #unanswered = new Map<PhotoId, Change>();
  readonly #send: (ids: PhotoId[], isOn: boolean) => Promise<void>;
  readonly #outlivesFullDisk: boolean;
  #count = 0;

  /** Rises with every change. */
  readonly version: ReadonlySignal<number> = this.#version;
  readonly size: ReadonlySignal<number> = this.#size;

  /** With `outlivesFullDisk`, a change for which there is no room holds in this tab, for the visit. */
  constructor(send: (ids: PhotoId[], isOn: boolean) => Promise<void>, { outlivesFullDisk = false } = {}) {
    this.#send = send;
    this.#outlivesFullDisk = outlivesFullDisk;
  }

  readonly has = (id: PhotoId): boolean => this.#unanswered.get(id)?.isOn ?? this.#stored.has(id);

  /** In the order in which they were added. */
  readonly ids = (): PhotoId[] =>
    [...this.#stored, ...[...this.#unanswered.keys()].filter((id) => !this.#stored.has(id))].filter(this.has);

  readonly add = (ids: Iterable<PhotoId>): void => void this.set(ids, true);
  readonly delete = (ids: Iterable<PhotoId>): void => void this.set(ids, false);
  readonly clear = (): void => this.delete(this.ids());

  /** Resolves once the change is stored, or has been taken back with a notice. */
  readonly set = async (ids: Iterable<PhotoId>, isOn: boolean): Promise<void> => {
    const change: Change = { isOn };
    const list = [...ids];
    if (list.length === 0) return;
    this.#change(list, (id) => this.#unanswered.set(id, change));
    await this.#send(list, isOn).catch((error) => {
      if (this.#outlivesFullDisk && isDiskFull(error)) change.isUnstored = true;
      else reportFailure(error);
    });
    if (change.isUnstored) return;
    this.#change(list, (id) => this.#unanswered.get(id) === change && this.#unanswered.delete(id));
  };

  /** Takes what the worker says is stored. With `isAnew`, `added` is all of it. */
  absorb({ isAnew, added, deleted }: { isAnew: boolean; added: PhotoId[]; deleted: PhotoId[] }): void {
    const kept = new Set(isAnew && this.#stored.size > 0 ? added : []);
    const gone = isAnew ? [...this.#stored].filter((id) => !kept.has(id)) : deleted;
    const overtaken = isAnew ? [...this.#unanswered.keys()] : [...added, ...deleted];
    batch(() => {
      this.#change(overtaken, (id) => this.#unanswered.get(id)?.isUnstored && this.#unanswered.delete(id));
      this.#change(gone, (id) => this.#stored.delete(id));
      this.#change(added, (id) => this.#stored.add(id));
    });
  }

  #change(ids: PhotoId[], apply: (id: PhotoId) => unknown): void {
    let hasChanged = false;
    for (const id of ids) {
      const before = this.has(id);
      apply(id);
      if (this.has(id) === before) continue;
      this.#count += before ? -1 : 1;
      hasChanged = true;
    }
    if (!hasChanged) return;
    batch(() => {
      this.#size.value = this.#count;
      this.#version.value = this.#version.peek() + 1;
    });
  }
}
