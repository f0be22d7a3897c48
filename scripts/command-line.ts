import { resolve } from 'node:path';
import { type ParseArgsConfig, parseArgs } from 'node:util';
import { fail } from './toolchain/run.ts';

/** npm runs a script in the project's root, whichever folder the user typed the path in. */
export const userPath = (path: string): string => resolve(process.env.INIT_CWD ?? '.', path);

/** Runs a command that takes one path. A failure is a message and exit code 1, without a stack trace. */
export async function runCommand<const Options extends ParseArgsConfig['options']>(
  usage: string,
  options: Options,
  command: (
    path: string,
    values: ReturnType<typeof parseArgs<{ options: Options; allowPositionals: true }>>['values'],
  ) => Promise<void>,
): Promise<void> {
  if (process.argv.includes('--help')) return console.log(usage);
  try {
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const [path] = positionals;
    await command(path !== undefined && positionals.length === 1 ? path : fail(usage), values);
  } catch (error) {
    fail(error instanceof Error ? error.message : String(error));
  }
}
