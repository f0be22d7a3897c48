// The faces that programs mark in XMP.
import type { Face } from '../../catalogue/photo.ts';
import { nameOfPerson } from './texts.ts';
import type { Item } from './xmp-properties.ts';

/** A class photo has fewer. */
const MAX_FACES = 200;

const share = (value: number): number => Number(Math.min(1, Math.max(0, value)).toFixed(4));

function faceAt([left = 0, top = 0, width = 0, height = 0]: number[], given?: string): Face[] {
  const box = { left: share(left), top: share(top), right: share(left + width), bottom: share(top + height) };
  const name = nameOfPerson(given);
  return box.left < box.right && box.top < box.bottom ? [{ ...box, ...(name && { name }) }] : [];
}

/** A region may be a pet, a bar code or where the camera focused. */
export const isOfPerson = ({ Type = 'Face' }: Item): boolean => /^face$/i.test(Type);

/** The Metadata Working Group's regions, and ACDSee's, give their middle. */
export function faceInRegion({ x, y, w, h, unit = 'normalized', Name }: Item): Face[] {
  const [width, height] = [Number(w), Number(h)];
  return unit === 'normalized'
    ? faceAt([Number(x) - width / 2, Number(y) - height / 2, width, height], Name)
    : [];
}

export const faceInMicrosoftRegion = ({ Rectangle = '', PersonDisplayName }: Item): Face[] =>
  faceAt(Rectangle.split(',').map(Number), PersonDisplayName);

/** digiKam writes each face in both ways. */
export function distinctFaces(faces: Face[]): Face[] | undefined {
  const isSame = (a: Face, b: Face) =>
    a.name === b.name && Math.abs(a.left - b.left) + Math.abs(a.top - b.top) < 0.01;
  const first = faces.slice(0, 2 * MAX_FACES);
  const distinct = first.filter((face, at) => first.findIndex((other) => isSame(face, other)) === at);
  return distinct.length > 0 ? distinct.slice(0, MAX_FACES) : undefined;
}
