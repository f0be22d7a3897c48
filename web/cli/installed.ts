// The files that the build puts beside the command's code.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const besideCode = (...path: string[]): string =>
  join(dirname(fileURLToPath(import.meta.url)), ...path);

export const wasmBytes = (name: string): Uint8Array<ArrayBuffer> => readFileSync(besideCode(`${name}.wasm`));

/** `checksum` changes with any of the command's code. */
export const build = (): { version: string; checksum: string } =>
  JSON.parse(readFileSync(besideCode('build.json'), 'utf8'));
