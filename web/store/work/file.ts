// The work file: a backup with nothing in it but own work.
import { zipOf } from '../../base/zip.ts';
import type { Archive } from '../backup/archive.ts';
import { BACKUP_VERSION } from '../backup/format.ts';
import { BACKUP_FORMAT, type BackupHead, MANIFEST } from '../backup/head.ts';
import type { View } from '../view.ts';
import { type Copy, copyOf, copySchema, toJson } from './copy.ts';

const WORK = 'work.json';

/** A whole backup holds it too. */
export const workMember = (view: View): { path: string; content: string } => ({
  path: WORK,
  content: toJson(copyOf(view)),
});

export const copyIn = (archive: Archive): Promise<Copy> => archive.json(WORK, copySchema);

export function workFileOf(view: View): Promise<Blob> {
  const head: BackupHead = { format: BACKUP_FORMAT, version: BACKUP_VERSION, photos: 0, isWorkOnly: true };
  const member = workMember(view);
  async function* members() {
    yield { path: MANIFEST, content: JSON.stringify(head) };
    yield member;
  }
  return new Response(zipOf(members())).blob();
}
