import { execFile, execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { promisify } from 'node:util';
import pLimit from 'p-limit';
import { emscriptenEnvironment } from './emscripten.ts';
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

/** What `em++` adds to the flags that CMake records. */
function emscriptenFlags(): string[] {
  const env = { ...process.env, ...emscriptenEnvironment() };
  const sysroot = `${execFileSync('em-config', ['CACHE'], { env, encoding: 'utf8' }).trim()}/sysroot`;
  const folders = ['c++/v1', 'compat'].map((folder) => `-isystem${sysroot}/include/${folder}`);
  return ['--target=wasm32-unknown-emscripten', `--sysroot=${sysroot}`, ...folders];
}

async function clangTidy(): Promise<void> {
  const program = requireProgram('clangTidy');
  const bindings = ['--', '-std=c++20', '-I.', '-msimd128', '-fwasm-exceptions', ...emscriptenFlags()];
  const tidy = (file: string) =>
    promisify(execFile)(program, [
      '--quiet',
      file,
      ...(file.startsWith('wasm/') ? bindings : ['-p', 'build/native']),
    ]).catch((error) => `${error.stdout}${error.stderr}`);
  const sources = cppFiles().filter((file) => file.endsWith('.cpp'));
  const faults = (await pLimit(availableParallelism()).map(sources, tidy)).filter(
    (result) => typeof result === 'string',
  );
  if (faults.length > 0) fail(faults.join('\n'));
}

/** Needs the native and the WASM build: clang-tidy reads the one's flags, tsc the other's types. */
export async function lint(): Promise<void> {
  run('npx', ['biome', 'ci', '--error-on-warnings']);
  run('npx', ['tsc']);
  clangFormat('--dry-run', '--Werror');
  await clangTidy();
}
