// A name on disk is bytes, and not always UTF-8. As text, a byte that is no part of a character is spelt "\xc4".
import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';

/** Windows's names are Unicode, and its paths are full of backslashes. */
const NAMES_ARE_BYTES = process.platform !== 'win32';
const ESCAPE = /\\x([89a-f][\da-f]|5c)/g;
const CHARACTER_OR_BYTE =
  /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;

const escaped = (byte: string): string => `\\x${byte.charCodeAt(0).toString(16)}`;

/** No two names get the same text, since a backslash that would pass for such a spelling is spelt too. */
export function textOf(name: Buffer): string {
  if (!NAMES_ARE_BYTES || (isUtf8(name) && !name.includes('\\'))) return name.toString();
  return name
    .toString('latin1')
    .replace(ESCAPE, '\\x5cx$1')
    .replace(CHARACTER_OR_BYTE, (part) => {
      const bytes = Buffer.from(part, 'latin1');
      return isUtf8(bytes) ? bytes.toString() : part.replace(/./g, escaped);
    });
}

/** The inverse of `textOf`, for every path that goes to the file system. */
export function onDisk(path: string): Buffer {
  if (!NAMES_ARE_BYTES || !path.includes('\\')) return Buffer.from(path);
  const bytes = Buffer.from(path)
    .toString('latin1')
    .replace(ESCAPE, (_, digits) => String.fromCharCode(Number.parseInt(digits, 16)));
  return Buffer.from(bytes, 'latin1');
}

/** The process's last arguments with the bytes that Node has replaced, which only Linux still tells. */
export function asTyped(args: string[]): string[] {
  if (process.platform !== 'linux' || !args.some((arg) => arg.includes('\uFFFD'))) return args;
  const typed = readFileSync('/proc/self/cmdline', 'latin1')
    .split('\0')
    .slice(-args.length - 1);
  return args.map((arg, at) => {
    const bytes = Buffer.from(typed[at] ?? '', 'latin1');
    return bytes.toString() === arg ? textOf(bytes) : arg;
  });
}
