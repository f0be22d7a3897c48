// Plain JavaScript, because it runs before the package that runs TypeScript is installed.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

/** @type {(path: string) => number} */
const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  // Settings are inherited from the command that runs this, which may be `npm install -g` or `npm pack --dry-run`.
  execSync('npm ci --ignore-scripts --include=dev --no-global --location=project --no-dry-run', {
    stdio: ['ignore', 2, 2],
  });
}
