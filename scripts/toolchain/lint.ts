import { execFile, execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { promisify } from 'node:util';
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

/** Resolves to its complaints, if any. It takes only the time that other programs leave. */
function inBackground(program: string, args: string[]): Promise<string> {
  const running = promisify(execFile)('nice', ['-n', '19', program, ...args], { maxBuffer: 1 << 26 });
  process.on('exit', () => running.child.kill());
  return running.then(
    () => '',
    (error) => error.stdout || error.message,
  );
}

function clangTidy(): Promise<string>[] {
  const program = requireProgram('clangTidy');
  const sources = cppFiles().filter((file) => file.endsWith('.cpp'));
  const tidy = (folder: string, ...flags: string[]) =>
    inBackground(program, ['--quiet', ...sources.filter((file) => file.startsWith(folder)), ...flags]);
  return [
    tidy('core/', '-p', 'build/native'),
    tidy('tests/', '-p', 'build/native'),
    tidy('wasm/', '--', '-std=c++20', '-I.', '-msimd128', '-fwasm-exceptions', ...emscriptenFlags()),
  ];
}

/**
 * Starts clang-tidy, which takes minutes, and returns the step that finishes linting. Needs the native and the
 * WASM build: clang-tidy reads the one's flags, tsc the other's types.
 */
export function startLinting(): () => Promise<void> {
  const tidying = clangTidy();
  return async () => {
    run('npx', ['biome', 'ci', '--error-on-warnings']);
    run('npx', ['tsc']);
    run('npx', ['depcruise', 'web', '--config', 'scripts/layers.mjs']);
    clangFormat('--dry-run', '--Werror');
    const complaints = (await Promise.all(tidying)).join('');
    if (complaints) fail(complaints);
  };
}
