// The command in a checkout: builds what it needs, if any source has changed, and runs it.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { projectRoot } from './toolchain/run.ts';

const SOURCES = ['core', 'wasm', 'web', 'scripts'];

const modified = (...path: string[]): number =>
  statSync(join(projectRoot, ...path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

function isStale(): boolean {
  const built = modified('build/command/build.json');
  const isNewer = (folder: string) =>
    readdirSync(join(projectRoot, folder), { recursive: true, encoding: 'utf8' }).some(
      (path) => modified(folder, path) > built,
    );
  return modified('package-lock.json') > built || SOURCES.some(isNewer);
}

const [first = '--port'] = process.argv.slice(2);
if (/^(-p|--port|--subjects)/.test(first)) await (await import('./toolchain/bundle.ts')).buildApp();
else if (isStale()) {
  (await import('./toolchain/compile.ts')).compileWasm();
  (await import('./toolchain/towns.ts')).buildTowns();
  await (await import('./toolchain/command.ts')).buildCommand();
}

// npm runs a script in the project's root, whichever folder the user typed the paths in.
process.chdir(process.env.INIT_CWD ?? '.');
await import(pathToFileURL(join(projectRoot, 'build/command/huetrail.js')).href);
