#!/usr/bin/env node
// Plain JavaScript, because it runs where nothing but Node is installed.
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import sirv from 'sirv';

const HOST = '127.0.0.1';
/** The browser keeps a library per address, so a port that is taken is an error, not a reason to move. */
const USUAL_PORT = '4173';
const USAGE = `Usage: huetrail [--port NUMBER]

Serves Huetrail to this computer alone, at port ${USUAL_PORT} unless --port or PORT names another.
Your browser keeps a separate library for each port.`;

/** @type {(message: string) => never} */
function fail(message) {
  console.error(message);
  process.exit(1);
}

function readOptions() {
  try {
    return parseArgs({
      options: { port: { type: 'string', short: 'p' }, help: { type: 'boolean', short: 'h' } },
    }).values;
  } catch (error) {
    fail(`${/** @type {Error} */ (error).message}\n\n${USAGE}`);
  }
}

const { port = process.env.PORT || USUAL_PORT, help } = readOptions();
if (help) {
  console.log(USAGE);
  process.exit();
}
if (!/^\d+$/.test(port) || Number(port) > 65535)
  fail(`The port must be a number up to 65535, not "${port}".`);

const dist = fileURLToPath(new URL('../dist', import.meta.url));
if (!existsSync(`${dist}/index.html`))
  fail('The app is not built. In a checkout, run "npm run build" first.');

const server = createServer(sirv(dist, { dev: true }));
server.on('error', (/** @type {NodeJS.ErrnoException} */ error) =>
  fail(
    error.code === 'EADDRINUSE'
      ? `Port ${port} is in use. If Huetrail is running already, it is at http://${HOST}:${port}/. Otherwise choose another port with --port.`
      : `Huetrail could not listen on port ${port}: ${error.message}`,
  ),
);
server.listen(Number(port), HOST, () => {
  const address = /** @type {import('node:net').AddressInfo} */ (server.address());
  console.log(`Huetrail is at http://${HOST}:${address.port}/`);
});
