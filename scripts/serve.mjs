#!/usr/bin/env node
// Plain JavaScript, because it runs where nothing but Node is installed.
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';

/** The browser keeps a library per address, so the port stays the same from run to run. */
const port = Number(process.env.PORT ?? 4173);

createServer(sirv(fileURLToPath(new URL('../dist', import.meta.url)), { dev: true })).listen(
  port,
  '127.0.0.1',
  () => console.log(`Huetrail is at http://127.0.0.1:${port}/`),
);
