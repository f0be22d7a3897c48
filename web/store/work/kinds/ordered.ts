// A list of photos as pieces. Each member has a rank from when it was added, so that additions on two devices
// add up. An order that the user chose is one more piece, and members that it lacks follow by rank.
import type { PhotoId } from '../../../catalogue/photo.ts';
import { type Cutting, isId } from '../kind.ts';
import { fieldsAfter, type Json, type Values } from '../pieces.ts';

const MEMBER = 'has';
const ORDER = 'order';

export const memberField = (id: PhotoId): string => `${MEMBER} ${id}`;

export const byRank = ([a, first]: [string, Json], [b, second]: [string, Json]): number =>
  (first as number) - (second as number) || (a < b ? -1 : 1);

export function listIn(values: Values): PhotoId[] {
  const members = fieldsAfter(values, MEMBER)
    .sort(byRank)
    .map(([id]) => id);
  const order = values.get(ORDER) as PhotoId[] | undefined;
  return order ? [...new Set([...order.filter((id) => values.has(memberField(id))), ...members])] : members;
}

export function highestRank(values: Values): number {
  let highest = 0;
  for (const rank of values.values()) if (typeof rank === 'number' && rank > highest) highest = rank;
  return highest;
}

export function cutList(
  photos: PhotoId[],
  { known, isOld }: Pick<Cutting<unknown>, 'known' | 'isOld'>,
): Values {
  // A thousand ranks a millisecond keep the photos of one addition together.
  let rank = isOld ? 0 : Math.max(highestRank(known), Date.now() * 1000);
  const values: Values = new Map();
  for (const field of photos.map(memberField)) values.set(field, known.get(field) ?? ++rank);
  const order = known.get(ORDER);
  if (order) values.set(ORDER, order);
  return listIn(values).every((id, at) => id === photos[at]) ? values : values.set(ORDER, photos);
}

export const isOfList = (field: string, value: Json): boolean =>
  field === ORDER
    ? Array.isArray(value) && value.every(isId)
    : field.startsWith(`${MEMBER} `) && isId(field.slice(MEMBER.length + 1)) && Number.isSafeInteger(value);
