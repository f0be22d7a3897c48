import * as v from 'valibot';
import type { Catalogue } from '../../catalogue/catalogue.ts';
import { recordAt, splitBytes } from '../../catalogue/entries.ts';
import { noStackChoices } from '../../catalogue/likeness.ts';
import type { Bytes } from '../backend.ts';
import { rangesFrom, type Thumbnail } from '../thumbnails.ts';
import { readFirstVersion } from '../upgrades/backup-1.ts';
import type { Copy } from '../work/copy.ts';
import { copyIn } from '../work/file.ts';
import { type Archive, damaged, openArchive } from './archive.ts';
import {
  BACKUP_VERSION,
  type CarriedTables,
  type Contents,
  carriedTables,
  manifestSchema,
  type PhotoRecord,
  partFiles,
  photosSchema,
  tableFile,
} from './format.ts';
import { type BackupHead, MANIFEST } from './head.ts';

/** What a backup holds for a photo besides its facts. */
export interface Carried {
  description: Uint8Array;
  key: Uint8Array;
  thumbnail: Thumbnail;
  /** In the order of the manifest's kinds, and empty where there is none. */
  derived: Bytes[];
}

/** Its calls reject if anything that they read is wrong. */
export interface Backup extends Contents {
  head: BackupHead;
  /** Absent before version 3. */
  work?: Copy;
  /** Unknown in version 1. */
  photoCount?: number;
  photos(part: number): Promise<PhotoRecord[]>;
  /** With `leavesThumbnails`, those that have been checked are not read again. */
  carried(part: number, photos: PhotoRecord[], leavesThumbnails?: boolean): Promise<Carried[]>;
}

async function readLatestVersion(archive: Archive): Promise<Contents> {
  const manifest = await archive.json(MANIFEST, manifestSchema);
  const tables: CarriedTables = new Map();
  for (const table of carriedTables) {
    const rows = await archive.json(tableFile(table), v.array(v.tuple([v.string(), table.schema])));
    tables.set(table.name, new Map(rows));
  }
  return { manifest, tables };
}

const withoutPhotos = ({ defaultKeySettings }: Catalogue): Contents => ({
  manifest: {
    parts: 0,
    keySettings: defaultKeySettings,
    leftOut: [],
    stackChoices: noStackChoices,
    derived: [],
  },
  tables: new Map(),
});

export async function openBackup(file: Blob, catalogue: Catalogue): Promise<Backup> {
  const archive = await openArchive(file);
  const { head } = archive;
  const { version, photos: photoCount } = head;
  if (version > BACKUP_VERSION) {
    throw new Error(
      `This backup is from a newer Huetrail (format ${version}). Update Huetrail to restore it. Nothing was changed.`,
    );
  }
  const { manifest, tables } = head.isWorkOnly
    ? withoutPhotos(catalogue)
    : await (version === 1 ? readFirstVersion : readLatestVersion)(archive);
  const work = version >= 3 ? await copyIn(archive) : undefined;
  if (!catalogue.keyRules.includes(manifest.keySettings.rule)) throw damaged('its key rule is unknown');

  async function carried(part: number, photos: PhotoRecord[], leavesThumbnails = false): Promise<Carried[]> {
    const names = partFiles(part);
    const records = async (name: string, sizeOf: (photo: PhotoRecord) => number) => {
      const sizes = photos.map(sizeOf);
      const length = sizes.reduce((sum, size) => sum + size, 0);
      return splitBytes(await archive.bytes(name, length), sizes);
    };
    const place = leavesThumbnails && archive.rangeOf(names.thumbnails);
    const [descriptions, keys, thumbnails, ...derived] = await Promise.all([
      archive.bytes(names.descriptions, photos.length * catalogue.descriptionBytes),
      archive.bytes(names.keys, photos.length * catalogue.keyBytes),
      place
        ? rangesFrom(
            place,
            photos.map(({ thumbnailBytes }) => thumbnailBytes),
          )
        : records(names.thumbnails, ({ thumbnailBytes }) => thumbnailBytes),
      ...manifest.derived.map((_, kind) =>
        records(names.derived(kind), ({ derivedBytes }) => derivedBytes?.[kind] ?? 0),
      ),
    ]);
    return thumbnails.map((thumbnail, index) => ({
      description: recordAt(descriptions, index, photos.length),
      key: recordAt(keys, index, photos.length),
      thumbnail,
      derived: derived.map((ofKind) => ofKind[index] as Bytes),
    }));
  }
  return {
    head,
    manifest,
    work,
    photoCount,
    tables,
    carried,
    photos: (part) => archive.json(partFiles(part).photos, photosSchema),
  };
}
