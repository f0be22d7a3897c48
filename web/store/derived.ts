// Derived data. A kind that pages depend on lies in a block for each segment, and has a digest in the log.
// Pictures have a record for each photo, so that a few are read quickly.
import { joinBytes } from '../base/bytes.ts';
import { blockOf, recordsIn, type Slots, statesOf } from '../catalogue/blocks.ts';
import type { DerivedKind } from '../catalogue/derived.ts';
import { SEGMENT_SIZE, segmentOf } from '../catalogue/entries.ts';
import type { PhotoId } from '../catalogue/photo.ts';
import { editRecordOf, SUBJECT_LABELS, VECTORS, vectorsIn } from '../catalogue/subjects.ts';
import { type Bytes, type Connection, type Operation, sheafOf, startingWith } from './backend.ts';
import type { Draft } from './draft.ts';
import { type Mirror, PARTS } from './mirror.ts';
import type { Placed } from './thumbnails.ts';
import { SUBJECT_TABLES, subjectEdits } from './work/corrected.ts';

/** A projection is fitted to vectors from no more segments than this. */
const MOST_SAMPLED_SEGMENTS = 48;
const NOTHING = new Uint8Array();

/** By segment and slot. Undefined takes a record away. */
type Edits = Map<number, Map<number, Uint8Array | undefined>>;

const evenly = <Item>(items: Item[], count: number): Item[] =>
  items.length <= count
    ? items
    : Array.from({ length: count }, (_, at) => items[Math.floor((at * items.length) / count)] as Item);

export class Derived {
  constructor(
    private readonly mirror: Mirror,
    private readonly read: Connection['read'],
  ) {}

  get kinds(): DerivedKind[] {
    return this.mirror.kinds;
  }

  /** Up to `limit` live photos without a record: from `first`, and then the latest to be filed. */
  missing(kind: string, limit: number, first: PhotoId[] = []): { ids: PhotoId[]; remaining: number } {
    const { catalogue } = this.mirror;
    const { only = '' } = this.#kind(kind);
    const indices = catalogue.core.missing(kind, only, limit, catalogue.indicesOf(first));
    return { ids: catalogue.idsAt(indices), remaining: catalogue.core.missingCount(kind, only) };
  }

  /** The live photos on which the kind's maker failed. */
  failed(kind: string): PhotoId[] {
    const { catalogue } = this.mirror;
    return catalogue.idsAt(catalogue.core.failed(this.#kind(kind).name));
  }

  /** Waits for no write but one of derived data. */
  async get(kind: string, ids: readonly PhotoId[]): Promise<(Bytes | undefined)[]> {
    const indices = ids.map((id) => this.mirror.catalogue.indexOf(id, true) ?? -1);
    if (!this.#kind(kind).digest) {
      return this.read(['pictures'], (reader) =>
        Promise.all(ids.map((id, at) => reader.get('pictures', [kind, sheafOf(indices[at] as number), id]))),
      );
    }
    const found = new Array<Bytes | undefined>(ids.length).fill(undefined);
    const wanted = new Map<number, number[]>();
    for (const [at, index] of indices.entries())
      if (index >= 0 && !wanted.get(segmentOf(index))?.push(at)) wanted.set(segmentOf(index), [at]);
    for (const [segment, places] of wanted) {
      const records = recordsIn(await this.block(kind, segment));
      for (const at of places) found[at] = records[(indices[at] as number) % SEGMENT_SIZE]?.slice();
    }
    return found;
  }

  async block(kind: string, segment: number): Promise<Bytes> {
    if (!this.mirror.parts(kind).has(segment)) return blockOf([]);
    return (await this.read(['blocks'], (reader) => reader.get('blocks', [kind, segment]))) ?? blockOf([]);
  }

  /** Adds to the draft's operations those for its new and outdated records, and for their digests. */
  async prepare(draft: Draft): Promise<void> {
    for (const kind of draft.derived.keys()) this.#kind(kind);
    for (const kind of this.kinds) {
      const edits = this.#editsOf(draft, kind);
      await (kind.digest
        ? this.#prepareBlocks(draft, kind, edits)
        : this.#preparePictures(draft, kind, edits));
    }
  }

  /** Deletes the photo's derived pictures and needs no room to do so. */
  pictureDeletions({ id, index }: Placed): Operation[] {
    return this.kinds
      .filter(({ digest }) => !digest)
      .map(({ name }) => ({ objectStore: 'pictures', delete: [name, sheafOf(index), id] }));
  }

  /** Deletes all that was derived by a maker that this release no longer has. */
  sweepRetired(draft: Draft): void {
    const current = new Set([...Object.values(PARTS), ...this.kinds.map(({ name }) => name)]);
    for (const name of this.mirror.partNames.filter((each) => !current.has(each))) {
      for (const [segment, { revision }] of this.mirror.parts(name))
        draft.extras.push({ objectStore: 'log', delete: [revision, name, segment] });
      draft.extras.push(
        { objectStore: 'blocks', clear: startingWith(name) },
        { objectStore: 'pictures', clear: startingWith(name) },
      );
      draft.retired.push(name);
    }
  }

  #kind(name: string): DerivedKind {
    const kind = this.kinds.find((each) => each.name === name);
    if (!kind) throw new Error(`The library derives nothing by the name “${name}”.`);
    return kind;
  }

  #editsOf(draft: Draft, { name }: DerivedKind): Edits {
    const edits: Edits = new Map();
    const edit = (index: number, bytes?: Uint8Array) => {
      const slots = edits.get(segmentOf(index)) ?? new Map();
      edits.set(segmentOf(index), slots.set(index % SEGMENT_SIZE, bytes));
    };
    for (const { index } of draft.outdated) if (this.mirror.parts(name).has(segmentOf(index))) edit(index);
    for (const [id, bytes] of draft.derived.get(name) ?? [])
      if (draft.isStored(id)) edit(draft.indexOf(id) as number, bytes);
    return edits;
  }

  async #preparePictures(draft: Draft, { name }: DerivedKind, edits: Edits): Promise<void> {
    for (const { id, index } of draft.outdated)
      draft.extras.push({ objectStore: 'pictures', delete: [name, sheafOf(index), id] });
    for (const [id, bytes] of draft.derived.get(name) ?? []) {
      if (!bytes || !draft.isStored(id)) continue;
      const put: [string, number, PhotoId] = [name, sheafOf(draft.indexOf(id) as number), id];
      draft.extras.push({ objectStore: 'pictures', put, value: bytes.slice() });
    }
    for (const [segment, slots] of edits) {
      const states = new Uint8Array(SEGMENT_SIZE);
      states.set(this.mirror.catalogue.core.states(name, segment));
      for (const [slot, bytes] of slots) states[slot] = statesOf([bytes])[0] as number;
      draft.putPart({ name, segment, states });
    }
  }

  async #prepareBlocks(draft: Draft, kind: DerivedKind, edits: Edits): Promise<void> {
    const { name, digest } = kind;
    const parts = this.mirror.parts(name);
    const slotsOf = async (segment: number): Promise<Slots> => {
      const slots: Slots = recordsIn(await this.block(name, segment));
      for (const [slot, bytes] of edits.get(segment) ?? []) slots[slot] = bytes;
      return slots;
    };
    const due = new Set(edits.keys());
    for (const [segment, { isUndigested }] of parts) if (isUndigested) due.add(segment);
    let givenFor = (_segment: number): Bytes => NOTHING;
    if (kind === VECTORS && due.size > 0) {
      const all = [...new Set([...parts.keys(), ...due])];
      const fitted = await this.#refitted(draft, edits, all, slotsOf);
      for (const segment of fitted ? all : []) due.add(segment);
      givenFor = () => fitted ?? this.mirror.projection;
    } else if (kind === SUBJECT_LABELS) {
      for (const index of draft.indicesTouchedIn(SUBJECT_TABLES)) due.add(segmentOf(index));
      givenFor = subjectEditBlocks(draft);
    }
    for (const segment of due) {
      const slots = await slotsOf(segment);
      const block = blockOf(slots);
      const bytes = digest?.make(this.mirror.catalogue, block, givenFor(segment));
      if (edits.has(segment))
        draft.extras.push({ objectStore: 'blocks', put: [name, segment], value: block });
      draft.putPart({ name, segment, bytes, states: statesOf(slots) });
    }
  }

  /** A new projection, if the vectors have outgrown the stored one, or most of those it knew are erased. */
  async #refitted(
    draft: Draft,
    edits: Edits,
    segments: number[],
    slotsOf: (segment: number) => Promise<Slots>,
  ): Promise<Bytes | undefined> {
    const { module, core } = this.mirror.catalogue;
    const countIn = (segment: number) => {
      const states = core.states(VECTORS.name, segment);
      for (const [slot, bytes] of edits.get(segment) ?? []) states[slot] = statesOf([bytes])[0] as number;
      return states.reduce((count, state) => count + Number(state === 1), 0);
    };
    const count = segments.reduce((sum, segment) => sum + countIn(segment), 0);
    const fitted = this.mirror.parts(PARTS.projection).get(0)?.basis;
    if (fitted !== undefined && !module.hasOutgrown(count, fitted) && 2 * count >= fitted) return undefined;

    const sampled = evenly(segments, MOST_SAMPLED_SEGMENTS);
    const share = module.projectionSample / sampled.reduce((sum, segment) => sum + countIn(segment), 1);
    const sample: Uint8Array[] = [];
    for (const segment of sampled) {
      const vectors = (await slotsOf(segment)).flatMap((record) => vectorsIn(record).slice(0, 1));
      sample.push(joinBytes(evenly(vectors, Math.ceil(vectors.length * share))));
    }
    const bytes = module.projectionOf(joinBytes(sample));
    draft.putPart({ name: PARTS.projection, segment: 0, bytes, basis: count });
    return bytes;
  }
}

/** Gives a segment's block of what the user has said of its photos' subjects. */
function subjectEditBlocks(draft: Draft): (segment: number) => Bytes {
  let bySegment: Map<number, Slots> | undefined;
  return (segment) => {
    if (!bySegment) {
      bySegment = new Map();
      for (const id of new Set(
        SUBJECT_TABLES.flatMap((it) =>
          draft
            .table(it)
            .entries()
            .map(([key]) => key),
        ),
      )) {
        if (!draft.isStored(id)) continue;
        const index = draft.indexOf(id) as number;
        const slots = bySegment.get(segmentOf(index)) ?? [];
        slots[index % SEGMENT_SIZE] = editRecordOf(subjectEdits(id, draft));
        bySegment.set(segmentOf(index), slots);
      }
    }
    return blockOf(bySegment.get(segment) ?? []);
  };
}
