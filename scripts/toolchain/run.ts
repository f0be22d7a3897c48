import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import which from 'which';

export const projectRoot = resolve(import.meta.dirname, '../..');

export function findProgram(...names: string[]): string | undefined {
  return names.map((name) => which.sync(name, { nothrow: true })).find((path) => path !== null);
}

export function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

/** Runs a set-up step in the project's root. It prints to stderr, so stdout stays the command's own. */
export function run(program: string, args: string[], env: NodeJS.ProcessEnv = {}): void {
  const { status, error } = spawnSync(program, args, {
    cwd: projectRoot,
    stdio: ['ignore', 2, 2],
    env: { ...process.env, ...env },
  });
  if (status !== 0)
    fail(`Failed: ${program} ${args.join(' ').slice(0, 200)}${error ? `\n${error.message}` : ''}`);
}
