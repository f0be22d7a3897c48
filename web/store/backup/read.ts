import { BlobReader, type FileEntry, ZipReader } from '@zip.js/zip.js/lib/zip-core-native.js';
import * as v from 'valibot';
import type { Arrival } from '../arrivals.ts';
import { DESCRIPTION_BYTES, KEY_BYTES, recordAt } from '../entries.ts';
import {
  BACKUP_VERSION,
  headSchema,
  MANIFEST,
  type Manifest,
  manifestSchema,
  partFiles,
  photosSchema,
} from './format.ts';

/** No file inside a real backup comes near this, and each is held in memory whole. */
const MAX_MEMBER_BYTES = 256 << 20;
/** Where a ZIP archive has the name of its first file. */
const FIRST_NAME_OFFSET = 30;

const foreign = () => new Error('This file is not a Huetrail backup. Nothing was changed.');
const damaged = (what: string, cause?: unknown) =>
  new Error(`This backup is damaged: ${what}. Nothing was changed.`, { cause });

export interface Backup {
  manifest: Manifest;
  /** Rejects if anything in the part is wrong. */
  part(number: number): Promise<Arrival[]>;
}

async function listMembers(file: Blob): Promise<Map<string, FileEntry>> {
  try {
    const entries = await new ZipReader(new BlobReader(file), { useWebWorkers: false }).getEntries();
    return new Map(entries.flatMap((entry) => (entry.directory ? [] : [[entry.filename, entry]])));
  } catch (cause) {
    const firstName = await file.slice(FIRST_NAME_OFFSET, FIRST_NAME_OFFSET + MANIFEST.length).text();
    throw firstName === MANIFEST ? damaged('its end is missing or unreadable', cause) : foreign();
  }
}

function checked<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  name: string,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  throw damaged(`${name} has a wrong value at ${v.getDotPath(result.issues[0]) ?? 'its start'}`);
}

/** Reads only the file's directory and manifest. A rejection's message names the cause. */
export async function openBackup(file: Blob, keyRules: string[]): Promise<Backup> {
  const members = await listMembers(file);
  const bytesOf = async (name: string): Promise<Uint8Array<ArrayBuffer>> => {
    const member = members.get(name);
    if (!member) throw damaged(`${name} is missing`);
    if (member.uncompressedSize > MAX_MEMBER_BYTES) throw damaged(`${name} is far too large`);
    try {
      return new Uint8Array(await member.arrayBuffer({ checkSignature: true }));
    } catch (cause) {
      throw damaged(`${name} does not match its checksum or can’t be read`, cause);
    }
  };
  const jsonOf = async (name: string): Promise<unknown> =>
    new Response(await bytesOf(name))
      .json()
      .catch((cause) => Promise.reject(damaged(`${name} is not JSON`, cause)));

  if (!members.has(MANIFEST))
    throw members.has(partFiles(0).descriptions) ? damaged(`${MANIFEST} is missing`) : foreign();
  const head = await jsonOf(MANIFEST);
  if (!v.is(headSchema, head)) throw foreign();
  if (head.version > BACKUP_VERSION) {
    throw new Error(
      `This backup is from a newer Huetrail (format ${head.version}). Update Huetrail to restore it. Nothing was changed.`,
    );
  }
  const manifest = checked(manifestSchema, head, MANIFEST);
  if (!keyRules.includes(manifest.keySettings.rule)) throw damaged('its key rule is unknown');

  async function part(number: number): Promise<Arrival[]> {
    const names = partFiles(number);
    const photos = checked(photosSchema, await jsonOf(names.photos), names.photos);
    const sized = async (name: string, size: number) => {
      const bytes = await bytesOf(name);
      if (bytes.length !== size) throw damaged(`${name} has the wrong length`);
      return bytes;
    };
    const descriptions = await sized(names.descriptions, photos.length * DESCRIPTION_BYTES);
    const keys = await sized(names.keys, photos.length * KEY_BYTES);
    const thumbnails = await sized(
      names.thumbnails,
      photos.reduce((sum, photo) => sum + photo.thumbnailBytes, 0),
    );
    let end = 0;
    return photos.map(({ thumbnailBytes, ...photo }, index) => {
      end += thumbnailBytes;
      return {
        ...photo,
        description: recordAt(descriptions, index, DESCRIPTION_BYTES),
        key: recordAt(keys, index, KEY_BYTES),
        thumbnail: thumbnails.subarray(end - thumbnailBytes, end),
      };
    });
  }
  return { manifest, part };
}
