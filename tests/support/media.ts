// The media layer under Node, with every codec, as the command loads it.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { wasmOptions } from '../../scripts/load-wasm.ts';
import { CODEC_FILES, loadMediaUnderNode } from '../../web/media/node.ts';
import { readFile } from '../../web/media/read.ts';

const { resolve } = createRequire(import.meta.url);

await loadMediaUnderNode((name) =>
  CODEC_FILES[name] ? readFileSync(resolve(CODEC_FILES[name])) : wasmOptions(name).wasmBinary,
);

/** The photo that the bytes of a picture file give. */
export const read = async (bytes, options = {}) => (await readFile(new Blob([bytes]), options)).photo;
