// The publisher's weights in the form that the core runs. The core rounds and orders them.
import { createHash } from 'node:crypto';
import { closeSync, existsSync, openSync, readFileSync, readSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Manifest, ModelFile } from '../../web/media/model/manifest.ts';
import { startRuntime, type WasmLoader } from '../../web/media/model/runtime.ts';
import { SHAPE } from './publisher.ts';

/** The most that a cut-off download loses. */
const PIECE_BYTES = 4 << 20;
/** More than either half takes. */
const ROOM_BYTES = 128 << 20;

export type Halves = Pick<Manifest, 'shape' | 'pictures' | 'text' | 'tokenizer'>;

export function writeModelFile(folder: string, part: string, bytes: Uint8Array): ModelFile {
  const sha256 = createHash('sha256').update(bytes).digest('hex');
  const name = `${part}-${sha256.slice(0, 16)}.bin`;
  const path = join(folder, name);
  if (!existsSync(path) || !readFileSync(path).equals(bytes)) writeFileSync(path, bytes);
  return { name, size: bytes.length, sha256 };
}

/** A safetensors file is the length of a JSON index, the index, and then the tensors. */
function tensorReader(file: number): (tensor: string, firstByte: number, into: Uint8Array) => void {
  const read = (length: number, at: number): Buffer => {
    const bytes = Buffer.alloc(length);
    readSync(file, bytes, 0, length, at);
    return bytes;
  };
  const indexLength = Number(read(8, 0).readBigUInt64LE());
  const index = JSON.parse(read(indexLength, 8).toString());
  return (tensor, firstByte, into) =>
    readSync(file, into, 0, into.length, 8 + indexLength + index[tensor].data_offsets[0] + firstByte);
}

export async function convert(
  paths: { weights: string; tokenizer: string },
  folder: string,
  load: WasmLoader,
): Promise<Halves> {
  const file = openSync(paths.weights, 'r');
  const half = async (part: string, kind: 'PictureHalf' | 'TextHalf'): Promise<ModelFile[]> => {
    const runtime = await startRuntime(load);
    const bytes = new runtime[kind](SHAPE, ROOM_BYTES).convert(tensorReader(file));
    return Array.from({ length: Math.ceil(bytes.length / PIECE_BYTES) }, (_, piece) =>
      writeModelFile(folder, part, bytes.subarray(piece * PIECE_BYTES, (piece + 1) * PIECE_BYTES)),
    );
  };
  try {
    const tokenizer = JSON.stringify(JSON.parse(readFileSync(paths.tokenizer, 'utf8')));
    return {
      shape: SHAPE,
      pictures: await half('pictures', 'PictureHalf'),
      text: await half('text', 'TextHalf'),
      tokenizer: writeModelFile(folder, 'tokenizer', Buffer.from(tokenizer)),
    };
  } finally {
    closeSync(file);
  }
}
