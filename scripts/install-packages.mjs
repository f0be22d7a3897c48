// Plain JavaScript, because it runs before the package that runs TypeScript is installed.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

/** @type {(message: string) => never} */
function fail(message) {
  console.error(message);
  process.exit(1);
}

// Emscripten's tools are batch files there, which Node refuses to start without a shell.
if (process.platform === 'win32')
  fail(
    'Huetrail does not build on Windows itself. Run this command in WSL: https://learn.microsoft.com/windows/wsl/install',
  );

// The range that the bundler, the test runner and the layer checker all accept, as in "engines".
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
if (!((major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major >= 24))
  fail(`Building Huetrail needs Node 20.19, 22.12, 24 or a later one of those. This is ${process.version}.`);

/** @type {(path: string) => number} */
const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  // Settings are inherited from the command that runs this, which may be `npm install -g` or `npm pack --dry-run`.
  execSync('npm ci --ignore-scripts --include=dev --no-global --location=project --no-dry-run', {
    stdio: ['ignore', 2, 2],
  });
}
