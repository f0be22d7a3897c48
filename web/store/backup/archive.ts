// A backup as a ZIP archive of checked members. Every rejection's message names the cause.
import { BlobReader, type FileEntry, ZipReader } from '@zip.js/zip.js/lib/zip-core-native.js';
import * as v from 'valibot';
import type { Bytes } from '../backend.ts';
import { partFiles } from './format.ts';
import { type BackupHead, headSchema, isBackup, MANIFEST } from './head.ts';

/** No file inside a real backup comes near this, and each is held in memory whole. */
const MAX_MEMBER_BYTES = 256 << 20;

const foreign = () => new Error('This file is not a Huetrail backup. Nothing was changed.');

export const damaged = (what: string, cause?: unknown): Error =>
  new Error(`This backup is damaged: ${what}. Nothing was changed.`, { cause });

export interface Archive {
  head: BackupHead;
  /** Its checksum is checked on the first reading. */
  bytes(name: string, length?: number): Promise<Bytes>;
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

export async function openArchive(file: Blob): Promise<Archive> {
  const members = await listMembers(file);
  const checked = new Set<string>();

  async function bytes(name: string, length?: number): Promise<Bytes> {
    const member = members.get(name);
    if (!member) throw damaged(`${name} is missing`);
    if (member.uncompressedSize > MAX_MEMBER_BYTES) throw damaged(`${name} is far too large`);
    const content = await member.arrayBuffer({ checkSignature: !checked.has(name) }).catch((cause) => {
      if (checked.has(name))
        throw new Error('The backup can no longer be read. Restore it again to do the rest.');
      throw damaged(`${name} does not match its checksum or can’t be read`, cause);
    });
    if (length !== undefined && content.byteLength !== length) throw damaged(`${name} has the wrong length`);
    checked.add(name);
    return new Uint8Array(content);
  }

  async function json<Value>(name: string, schema: v.GenericSchema<unknown, Value>): Promise<Value> {
    const value = await new Response(await bytes(name))
      .json()
      .catch((cause) => Promise.reject(damaged(`${name} is not JSON`, cause)));
    const result = v.safeParse(schema, value, { abortEarly: true });
    if (result.success) return result.output;
    throw damaged(`${name} has a wrong value at ${v.getDotPath(result.issues[0]) ?? 'its start'}`);
  }

  if (!members.has(MANIFEST))
    throw members.has(partFiles(0).descriptions) ? damaged(`${MANIFEST} is missing`) : foreign();
  const head = v.safeParse(headSchema, await json(MANIFEST, v.unknown()));
  if (!head.success) throw foreign();
  return { head: head.output, bytes, json };
}

/** Reads only the file's directory and manifest. */
export const backupHead = async (file: Blob): Promise<BackupHead> => (await openArchive(file)).head;
