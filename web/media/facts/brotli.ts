import load, { BrotliDecStream } from 'brotli-dec-wasm/web';
import { platform } from '../platform.ts';

const MAX_UNPACKED_BYTES = 4 << 20;

/** Gives the function that unpacks. It gives no bytes for a damaged stream, and only the start of a vast one. */
export async function loadBrotli(): Promise<(packed: Uint8Array) => Uint8Array> {
  await load({ module_or_path: platform.wasmOf('brotli') as BufferSource });
  return (packed) => {
    const stream = new BrotliDecStream();
    try {
      const result = stream.decompress(packed, MAX_UNPACKED_BYTES);
      const { buf } = result;
      result.free();
      return buf;
    } catch {
      return new Uint8Array();
    } finally {
      stream.free();
    }
  };
}
