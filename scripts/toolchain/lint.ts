import { execFile, execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { promisify } from 'node:util';
import pLimit from 'p-limit';
import { fail, projectRoot, run } from './run.ts';
import { requirePackages } from './system-packages.ts';

export function cppFiles(): string[] {
  const listing = execFileSync('git', ['ls-files', '-co', '--exclude-standard', '*.cpp', '*.hpp'], {
    cwd: projectRoot,
    encoding: 'utf8',
  });
  return listing.split('\n').filter((file) => existsSync(file));
}

/** Needs the native and the WASM build: clang-tidy reads the one's flags, tsc the other's types. */
export async function lint(): Promise<void> {
  requirePackages('clangFormat', 'clangTidy');
  run('npx', ['biome', 'ci', '--error-on-warnings']);
  run('npx', ['tsc']);
  run('clang-format', ['--dry-run', '--Werror', ...cppFiles()]);
  const tidy = (file: string) =>
    promisify(execFile)('clang-tidy', ['--quiet', '-p', 'build/native', file]).catch((error) =>
      fail(`${error.stdout}${error.message}`),
    );
  await pLimit(availableParallelism()).map(
    cppFiles().filter((file) => file.endsWith('.cpp') && !file.startsWith('wasm/')),
    tidy,
  );
}
