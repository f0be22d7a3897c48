// Records of faces through the core's grouping, and how good the groups are.
import { peopleCore } from '../../support/face-models.ts';

export const core = await peopleCore();

const NONE = new Uint8Array();

/** Each person's faces, and whether the People view offers them. `records` arrive in the order given. */
export function grouped(records, order = [...records.keys()], atATime = records.length) {
  const persons = new core.Persons();
  for (let start = 0; start < order.length; start += atATime) {
    // The core takes waiting photos by index, so the index is the place in the order.
    for (const [at, photo] of order.slice(start, start + atATime).entries())
      persons.set(start + at, records[photo], NONE);
    persons.work(2 ** 30);
  }
  const { faces, ends, offered } = persons.name(Uint32Array.from(order.keys()), new Float32Array(), 0);
  const isOffered = new Set(offered);
  const result = Array.from(ends, (end, number) => {
    const own = [];
    for (let at = ends[number - 1] ?? 0; at < end; at += 2)
      own.push({
        photo: order[faces[at]],
        place: faces[at + 1],
        box: persons.boxOf(faces[at], faces[at + 1]),
      });
    return { faces: own, isOffered: isOffered.has(number) };
  });
  persons.delete();
  return result;
}

const pairsIn = (sizes) => [...sizes].reduce((sum, size) => sum + (size * (size - 1)) / 2, 0);

function sizesBy(items, keyOf) {
  const sizes = new Map();
  for (const item of items) sizes.set(keyOf(item), (sizes.get(keyOf(item)) ?? 0) + 1);
  return sizes.values();
}

/** By the face at each photo's `middle`. A photo where none was found is a group of its own. */
export function pairwise(photos, persons) {
  const groups = photos.map((_, at) => `missed ${at}`);
  for (const [number, { faces }] of persons.entries()) {
    for (const { photo, box } of faces) {
      const [x, y] = photos[photo]?.middle ?? [];
      if (box.left < x && x < box.right && box.top < y && y < box.bottom) groups[photo] = number;
    }
  }
  const all = photos.map(({ person }, at) => ({ person, group: groups[at] }));
  const right = pairsIn(sizesBy(all, ({ person, group }) => `${person} ${group}`));
  return {
    precision: right / pairsIn(sizesBy(all, ({ group }) => group)),
    recall: right / pairsIn(sizesBy(all, ({ person }) => person)),
    missed: groups.filter((group) => typeof group === 'string').length,
  };
}
