// Keeps the core's groups of faces in step with the stored faces, and stores the groups in turn.
import crc32 from 'crc-32';
import type { MainModule, Persons } from '#wasm/people';
import { joinBytes } from '../../base/bytes.ts';
import { recordsIn } from '../../catalogue/blocks.ts';
import { SEGMENT_SIZE } from '../../catalogue/entries.ts';
import { FACE_GROUPS, FACES } from '../../catalogue/people.ts';
import type { Draft } from '../draft.ts';
import type { Store } from '../store.ts';
import { latestOf } from './state.ts';

/** Pages are served between such slices. */
const FACES_PER_SLICE = 200;
const CHECKSUM_BYTES = 4;
const NOTHING = new Uint8Array();

/** A timer would be slowed down in a hidden tab. */
function pause(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(0);
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
  });
}

export class Groups {
  readonly core: Persons;
  readonly #era: number;
  /** By segment, the revision of the faces that the core has. */
  readonly #read = new Map<number, number>();
  /** By the index of a photo with faces, that of its record. */
  readonly #checksums = new Map<number, number>();
  readonly #unstored = new Set<number>();
  /** The revision of the stored groups that these continue. */
  #storedAt: number;

  constructor(
    private readonly store: Store,
    module: MainModule,
  ) {
    this.core = new module.Persons();
    this.#era = store.mirror.catalogue.core.era();
    this.#storedAt = this.#latest();
  }

  /** Another tab has grouped meanwhile, or the library was read anew. */
  get isOvertaken(): boolean {
    return this.#era !== this.store.mirror.catalogue.core.era() || this.#storedAt !== this.#latest();
  }

  get isCurrent(): boolean {
    return !this.isOvertaken && this.#stale().length === 0;
  }

  async catchUp(): Promise<void> {
    const { derived } = this.store;
    const isFirst = this.#read.size === 0;
    for (const [segment, { revision }] of this.#stale()) {
      const faces = recordsIn(await derived.block(FACES.name, segment));
      const groups = isFirst ? recordsIn(await derived.block(FACE_GROUPS.name, segment)) : [];
      for (let slot = 0; slot < SEGMENT_SIZE; slot++)
        this.#take(segment * SEGMENT_SIZE + slot, faces[slot], groups[slot]);
      this.#read.set(segment, revision);
    }
    while (!this.core.work(FACES_PER_SLICE)) await pause();
    for (const index of this.core.takeChanged()) this.#unstored.add(index);
  }

  /** Returns what to call once the draft is stored. */
  put(draft: Draft): () => void {
    const indices = [...this.#unstored].filter((index) => this.#checksums.has(index));
    for (const [at, id] of this.store.mirror.catalogue.idsAt(indices).entries()) {
      const index = indices[at] as number;
      const checksum = new Uint8Array(Int32Array.of(this.#checksums.get(index) as number).buffer);
      draft.putDerived(FACE_GROUPS.name, id, joinBytes([checksum, this.core.groupsOf(index)]));
    }
    return () => {
      this.#unstored.clear();
      if (indices.length > 0) this.#storedAt = draft.revision;
    };
  }

  #take(index: number, faces = NOTHING, groups = NOTHING): void {
    const checksum = faces.length > 1 ? crc32.buf(faces) : undefined;
    if (checksum === this.#checksums.get(index)) return;
    if (checksum === undefined) this.#checksums.delete(index);
    else this.#checksums.set(index, checksum);
    const areTheirs =
      groups.length > 0 && new DataView(groups.buffer, groups.byteOffset).getInt32(0, true) === checksum;
    this.core.set(index, faces, areTheirs ? groups.subarray(CHECKSUM_BYTES) : NOTHING);
  }

  #stale(): [number, { revision: number }][] {
    return [...this.store.mirror.parts(FACES.name)].filter(
      ([segment, { revision }]) => this.#read.get(segment) !== revision,
    );
  }

  #latest(): number {
    return latestOf(this.store.mirror, FACE_GROUPS.name);
  }
}
