import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { clangTidy } from './clang-tidy.ts';
import { fail, projectRoot, run } from './run.ts';
import { requireProgram } from './system-packages.ts';

function cppFiles(): string[] {
  const listing = execFileSync('git', ['ls-files', '-co', '--exclude-standard', '*.cpp', '*.hpp'], {
    cwd: projectRoot,
    encoding: 'utf8',
  });
  return listing.split('\n').filter((file) => existsSync(file));
}

export const clangFormat = (...options: string[]): void =>
  run(requireProgram('clangFormat'), [...options, ...cppFiles()]);

/**
 * Starts clang-tidy, which takes minutes, and returns the step that finishes linting. Needs the native and the
 * WASM build: clang-tidy reads the one's flags, tsc the other's types.
 */
export function startLinting(): () => Promise<void> {
  const tidying = clangTidy(cppFiles().filter((file) => file.endsWith('.cpp')));
  return async () => {
    run('npx', ['biome', 'ci', '--error-on-warnings']);
    run('npx', ['tsc']);
    run('npx', ['depcruise', 'web', '--config', 'scripts/layers.mjs']);
    clangFormat('--dry-run', '--Werror');
    const complaints = await tidying;
    if (complaints) fail(complaints);
  };
}
