import { join } from 'node:path';
import { build } from 'vite';
import { compileWasm } from './compile.ts';
import { projectRoot } from './run.ts';
import { buildTowns } from './towns.ts';

/** Writes the whole app to `dist/`. */
export async function buildApp(): Promise<void> {
  compileWasm();
  buildTowns();
  await build({ configFile: join(projectRoot, 'web/vite.config.ts'), logLevel: 'warn' });
}
