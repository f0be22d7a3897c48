// A backup of version 1 has no tables and no derived data: its manifest holds the albums and the selection.
import * as v from 'valibot';
import { noStackChoices } from '../../catalogue/likeness.ts';
import type { Archive } from '../backup/archive.ts';
import { type Contents, manifestSchema } from '../backup/format.ts';
import { MANIFEST } from '../backup/head.ts';
import { ALBUMS, idSchema, SELECTION } from '../schema.ts';
import { idForName } from '../work/taking-in.ts';

const firstManifestSchema = v.object({
  ...v.pick(manifestSchema, ['parts', 'keySettings', 'leftOut']).entries,
  albums: v.array(v.object({ name: v.string(), photos: v.array(idSchema) })),
  selection: v.array(idSchema),
});

export async function readFirstVersion(archive: Archive): Promise<Contents> {
  const { albums, selection, ...manifest } = await archive.json(MANIFEST, firstManifestSchema);
  return {
    manifest: { ...manifest, stackChoices: noStackChoices, derived: [] },
    tables: new Map<string, Map<string, unknown>>([
      [ALBUMS.name, new Map(albums.map((album, at) => [idForName(`${at} ${album.name}`), album]))],
      [SELECTION.name, new Map(selection.map((id) => [id, true]))],
    ]),
  };
}
