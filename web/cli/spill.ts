// The library's thumbnails and other bulk wait on disk, so that memory holds only a few numbers for each.
import { randomUUID } from 'node:crypto';
import { mkdirSync, openSync, readSync, unlinkSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import type { Stow } from '../store/memory-backend.ts';
import { cacheHome, PRIVATE } from './cache.ts';

/** It has no name, so it goes with the process, however that ends. The temporary folder may itself be memory. */
function namelessFile(): number | undefined {
  for (const folder of [join(cacheHome(), 'command'), tmpdir()]) {
    try {
      const path = join(folder, randomUUID());
      mkdirSync(folder, { recursive: true, mode: PRIVATE });
      const file = openSync(path, 'wx+', 0o600);
      unlinkSync(path);
      return file;
    } catch {
      // The next may do.
    }
  }
  return undefined;
}

const fetcher = (file: number, start: number, length: number, isBytes: boolean) => (): unknown => {
  const bytes = new Uint8Array(length);
  if (readSync(file, bytes, 0, length, start) < length) throw new Error('A temporary file was cut short.');
  return isBytes ? bytes : deserialize(bytes);
};

/** What the disk does not take stays in memory. */
export function spill(): Stow {
  let file = namelessFile();
  let end = 0;
  return (value) => {
    if (file === undefined) return undefined;
    const isBytes = value instanceof Uint8Array;
    const bytes = isBytes ? value : serialize(value);
    try {
      if (writeSync(file, bytes, 0, bytes.length, end) < bytes.length) return undefined;
    } catch {
      file = undefined;
      return undefined;
    }
    end += bytes.length;
    return fetcher(file, end - bytes.length, bytes.length, isBytes);
  };
}
