// Plain JavaScript, because it runs before the package that runs TypeScript is installed.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

/** @type {(path: string) => number} */
const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  execSync('npm ci --ignore-scripts --include=dev', { stdio: ['ignore', 2, 2] });
}
