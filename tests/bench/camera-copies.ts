import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFile } from '../support/scenes.ts';
import { filesUnder, shared } from '../support/shared.ts';

export const cameraJpegs = () => filesUnder(shared('camera')).filter((path) => /\.jpe?g$/i.test(path));

/** Files with the same picture data would be one photo, so each copy has one quantiser a step higher. */
export function writeCameraCopies(folder, copies) {
  for (const [index, source] of cameraJpegs().entries()) {
    const bytes = readFileSync(source);
    let marker = 2;
    while (bytes[marker + 1] !== 0xdb) marker += 2 + bytes.readUInt16BE(marker + 2);
    for (let copy = 0; copy < copies; copy++) {
      writeFile(join(folder, `${index}-${copy}.jpg`), bytes);
      bytes[marker + 6]++;
    }
  }
  return folder;
}
