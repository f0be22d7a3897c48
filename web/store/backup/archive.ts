// A backup as a ZIP archive of checked members. Every rejection's message names the cause.
import { BlobReader, type FileEntry, ZipReader } from '@zip.js/zip.js/lib/zip-core-native.js';
import crc32 from 'crc-32';
import * as v from 'valibot';
import type { Bytes } from '../backend.ts';
import type { FileRange } from '../thumbnails.ts';
import { partFiles } from './format.ts';
import { type BackupHead, headSchema, isBackup, MANIFEST } from './head.ts';

/** No file inside a real backup comes near this, and each is held in memory whole. */
const MAX_MEMBER_BYTES = 256 << 20;
/** A member's own header: section 4.3.7 of PKWARE's APPNOTE. Its name and extra fields follow. */
const HEADER = { bytes: 30, mostBytes: 4096, nameLengthAt: 26, extraLengthAt: 28 };
const STORED = 0;

const foreign = () => new Error('This file is not a Huetrail backup. Nothing was changed.');

export const damaged = (what: string, cause?: unknown): Error =>
  new Error(`This backup is damaged: ${what}. Nothing was changed.`, { cause });

export interface Archive {
  head: BackupHead;
  /** Its checksum is checked on the first reading. */
  bytes(name: string, length?: number): Promise<Bytes>;
  /** Where a member that has been checked lies, so that the browser can copy it by itself. */
  rangeOf(name: string): Omit<FileRange, 'length'> | undefined;
  json<Value>(name: string, schema: v.GenericSchema<unknown, Value>): Promise<Value>;
}

async function listMembers(file: Blob): Promise<Map<string, FileEntry>> {
  try {
    const entries = await new ZipReader(new BlobReader(file), { useWebWorkers: false }).getEntries();
    return new Map(entries.flatMap((entry) => (entry.directory ? [] : [[entry.filename, entry]])));
  } catch (cause) {
    throw (await isBackup(file)) ? damaged('its end is missing or unreadable', cause) : foreign();
  }
}

function startOf(header: ArrayBuffer): number {
  const view = new DataView(header);
  return (
    HEADER.bytes + view.getUint16(HEADER.nameLengthAt, true) + view.getUint16(HEADER.extraLengthAt, true)
  );
}

/** zip.js copies a member four times over on its way, which takes as long as storing it does. */
async function contentOf(file: Blob, member: FileEntry): Promise<{ bytes: Bytes; start?: number }> {
  // Only in a backup that was unpacked and zipped again.
  if (member.compressionMethod !== STORED) return { bytes: new Uint8Array(await member.arrayBuffer()) };
  // Each slice is a call to the browser's own process, so the header comes along.
  const { offset, uncompressedSize } = member;
  const whole = await file.slice(offset, offset + HEADER.mostBytes + uncompressedSize).arrayBuffer();
  return { bytes: new Uint8Array(whole, startOf(whole), uncompressedSize), start: offset + startOf(whole) };
}

function parseJson(name: string, bytes: Bytes): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch (cause) {
    throw damaged(`${name} is not JSON`, cause);
  }
}

export async function openArchive(file: Blob): Promise<Archive> {
  const members = await listMembers(file);
  /** With where each lies in the file, unless it is compressed. */
  const checked = new Map<string, number | undefined>();

  async function bytes(name: string, length?: number): Promise<Bytes> {
    const member = members.get(name);
    if (!member) throw damaged(`${name} is missing`);
    if (member.uncompressedSize > MAX_MEMBER_BYTES) throw damaged(`${name} is far too large`);
    const { bytes: content, start } = await contentOf(file, member).catch((cause) => {
      if (checked.has(name))
        throw new Error('The backup can no longer be read. Restore it again to do the rest.');
      throw damaged(`${name} can’t be read`, cause);
    });
    if (!checked.has(name) && crc32.buf(content) >>> 0 !== member.crc32)
      throw damaged(`${name} does not match its checksum`);
    if (length !== undefined && content.length !== length) throw damaged(`${name} has the wrong length`);
    checked.set(name, start);
    return content;
  }

  async function json<Value>(name: string, schema: v.GenericSchema<unknown, Value>): Promise<Value> {
    const value = parseJson(name, await bytes(name));
    const result = v.safeParse(schema, value, { abortEarly: true });
    if (result.success) return result.output;
    throw damaged(`${name} has a wrong value at ${v.getDotPath(result.issues[0]) ?? 'its start'}`);
  }

  if (!members.has(MANIFEST))
    throw members.has(partFiles(0).descriptions) ? damaged(`${MANIFEST} is missing`) : foreign();
  const head = v.safeParse(headSchema, await json(MANIFEST, v.unknown()));
  if (!head.success) throw foreign();
  const rangeOf = (name: string) => {
    const start = checked.get(name);
    return start === undefined ? undefined : { file, start };
  };
  return { head: head.output, bytes, rangeOf, json };
}

/** Reads only the file's directory and manifest. */
export const backupHead = async (file: Blob): Promise<BackupHead> => (await openArchive(file)).head;
