// Who is in a photo, in a sidecar: the Metadata Working Group's regions, and IPTC's list of names.
import type { Face } from '../catalogue/photo.ts';
import { faceInRegion, isOfPerson } from './facts/faces.ts';
import type { Structure, XmpDocument } from './xmp-document.ts';

export interface SaidPeople {
  /** With or without a face. */
  names: string[];
  /** The faces that the user named. */
  named: Face[];
  /** Those that the photo's files mark, and the user has left as they are. */
  marked: Face[];
  /** Those that they have overruled. */
  overruled: Face[];
  /** Of the picture as it is stored. */
  size: { width: number; height: number };
}

const share = (value: number): string => String(Number(value.toFixed(5)));

const regionOf = ({ left, top, right, bottom, name }: Face): Structure => ({
  ...(name && { 'mwg-rs:Name': name }),
  'mwg-rs:Type': 'Face',
  'mwg-rs:Area': {
    'stArea:x': share((left + right) / 2),
    'stArea:y': share((top + bottom) / 2),
    'stArea:w': share(right - left),
    'stArea:h': share(bottom - top),
    'stArea:unit': 'normalized',
  },
});

const isAt = (a: Face, b: Face): boolean => Math.abs(a.left - b.left) + Math.abs(a.top - b.top) < 0.01;

/** Regions of pets and the like stay as they are. */
export function setPeople(xmp: XmpDocument, { names, named, marked, overruled, size }: SaidPeople): void {
  xmp.setList('Iptc4xmpExt:PersonInImage', names);
  xmp.dropItems(
    'MP:RegionInfo',
    ({ PersonDisplayName }) => Boolean(PersonDisplayName) && !names.includes(PersonDisplayName ?? ''),
  );
  const isOverruled = (face: Face) => [...overruled, ...named].some((other) => isAt(face, other));
  xmp.dropItems('mwg-rs:Regions', (item) => isOfPerson(item) && faceInRegion(item).some(isOverruled));
  if (xmp.addItems('mwg-rs:Regions', named.map(regionOf)) || named.length + marked.length === 0) return;
  // A sidecar's regions take the place of the file's, so a new list starts whole.
  xmp.setStructure('mwg-rs:Regions', {
    'mwg-rs:AppliedToDimensions': {
      'stDim:w': String(size.width),
      'stDim:h': String(size.height),
      'stDim:unit': 'pixel',
    },
    'mwg-rs:RegionList': [...marked, ...named].map(regionOf),
  });
}
