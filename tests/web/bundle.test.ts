import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { dist } from '../support/browser.ts';
import { filesUnder } from '../support/shared.ts';

test("no script imports a worker's entry, which WebKit would then run twice", () => {
  const code = filesUnder(dist)
    .filter((path) => path.endsWith('.js'))
    .map((path) => readFileSync(path, 'utf8'))
    .join('\n');
  const entries = Array.from(code.matchAll(/new Worker\((?:new URL\()+.([\w.-]+\.js)/g), ([, name]) => name);
  expect(entries.length).toBeGreaterThan(3);
  expect(entries.filter((name) => code.includes(`./${name}`))).toEqual([]);
});
