// What a photo's sidecars say of that very photo.
import crc32 from 'crc-32';
import { fileNameOf } from '../../catalogue/photo.ts';
import { type KeptOut, wasAddedFromBin } from '../kept-out.ts';
import type { SidecarFacts } from './sidecar-facts.ts';

/** Not the name itself, which a backup must not hold of a photo that was removed. */
export const rowKeyOf = (name: string): string =>
  (crc32.str(name.normalize().toLowerCase()) >>> 0).toString(36);

/** The nearest list with a row counts. An edited or numbered file, or a clip, stays out with the photo that it is named for. */
function rowFor(path: string, lists: SidecarFacts[]): SidecarFacts | undefined {
  const rowOf = (name: string) => {
    const key = rowKeyOf(name);
    return lists.find(({ rows }) => rows?.[key])?.rows?.[key];
  };
  const name = fileNameOf(path);
  const plain = name.replace(/( ?\(\d+\)|-\d{1,2})(?=\.[^.]*$)/, '').replace(/^IMG_E/i, 'IMG_');
  const stills = ['.heic', '.jpg'].flatMap((ending) =>
    [name, plain].map((it) => it.replace(/\.mov$/i, ending)),
  );
  const row = rowOf(name) ?? [...new Set([plain, ...stills])].map(rowOf).find((it) => it?.keptOut);
  if (row) return { kind: 'apple', ...row };
  const damaged = lists.find(({ keptOut }) => keptOut);
  return damaged && { kind: 'apple', keptOut: damaged.keptOut, name: damaged.name };
}

/** `found` are the facts of the sidecars that `SidecarIndex` names for the path, in its order. */
export function sidecarsFor(path: string, found: SidecarFacts[]): SidecarFacts[] {
  const lists = found.filter(({ kind }) => kind === 'apple');
  const row = lists.length > 0 ? rowFor(path, lists) : undefined;
  const own = [...found.filter(({ kind }) => kind !== 'apple'), ...(row ? [row] : [])];
  return own.filter((sidecar) => !(keptOutBy([sidecar]) && wasAddedFromBin(path)));
}

export const keptOutBy = (sidecars: SidecarFacts[]): KeptOut | undefined =>
  sidecars.map(({ keptOut, hidden }) => keptOut ?? (hidden && 'locked')).find(Boolean);
