import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { MainModule } from '#wasm/lab';
import { projectRoot } from './toolchain/run.ts';

/** The modules are built for browsers, where they fetch their code. Under Node they take these options. */
export const wasmOptions = (module: string): { wasmBinary: Uint8Array } => ({
  wasmBinary: readFileSync(join(projectRoot, `build/wasm/${module}.wasm`)),
});

/** Imported late, so that a script can build it first. */
export const loadLab = async (): Promise<MainModule> =>
  (await import('#wasm/lab')).default(wasmOptions('lab'));
