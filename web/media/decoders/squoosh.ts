import { type Bytes, onFirstNeed, type Pixels } from '../imaging.ts';
import { type Codec, platform } from '../platform.ts';

interface SquooshDecoder {
  decode(
    bytes: Bytes,
    ...options: number[]
  ): { data: { buffer: ArrayBufferLike }; width: number; height: number } | null;
}

/** One of Squoosh's decoders, which all take a file and give its pixels, or nothing if it is damaged. */
export function squooshDecoder(
  name: string,
  codec: Codec,
  load: () => Promise<{ default(options: object): Promise<SquooshDecoder> }>,
): (bytes: Bytes, ...options: number[]) => Promise<Pixels | undefined> {
  // They print a damaged file's faults, which the refusal already names.
  const quiet = { print() {}, printErr() {} };
  const decoder = onFirstNeed(`${name} reader`, async () =>
    (await load()).default({ ...quiet, wasmBinary: platform.wasmOf(codec) }),
  );
  return async (bytes, ...options) => {
    const image = (await decoder()).decode(bytes, ...options);
    if (!image) return undefined;
    const { data, width, height } = image;
    return { bytes: new Uint8Array(data.buffer as ArrayBuffer), size: { width, height } };
  };
}
