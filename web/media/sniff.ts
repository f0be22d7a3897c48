import { imaging } from './imaging.ts';

/** As much of a file's start as tells its format. */
const SNIFF_BYTES = 512;

/** `loadImaging` must have resolved. */
export function sniff(head: Uint8Array<ArrayBuffer>): 'picture' | 'video' | 'other' {
  const { format } = imaging.readHead(head.subarray(0, SNIFF_BYTES));
  return format === 'video' || format === 'other' ? format : 'picture';
}
