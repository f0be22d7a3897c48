// A block holds one kind of derived records for a segment. `forEachRecord` in core/catalogue/stored.hpp reads it.
import { joinBytes } from '../base/bytes.ts';

type Bytes = Uint8Array<ArrayBuffer>;

/** By slot. */
export type Slots = (Uint8Array | undefined)[];

export function blockOf(records: Slots): Bytes {
  const sizes = Int32Array.from([records.length, ...Array.from(records, (record) => record?.length ?? -1)]);
  return joinBytes([new Uint8Array(sizes.buffer), ...records.filter((record) => record !== undefined)]);
}

/** The records are views of the block. */
export function recordsIn(block: Bytes | undefined): (Bytes | undefined)[] {
  if (!block) return [];
  const view = new DataView(block.buffer, block.byteOffset);
  const count = view.getInt32(0, true);
  let end = 4 + 4 * count;
  return Array.from({ length: count }, (_, slot) => {
    const size = view.getInt32(4 + 4 * slot, true);
    if (size < 0) return undefined;
    end += size;
    return block.subarray(end - size, end);
  });
}

/** A byte for each slot: 0 without a record, 1 with one, and 2 with an empty one. */
export const statesOf = (records: Slots): Bytes =>
  Uint8Array.from(records, (record) => (record ? (record.length > 0 ? 1 : 2) : 0));
