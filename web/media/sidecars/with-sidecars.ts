// The order of trust between a photo's sidecars and its file.
import type { Facts, Photo } from '../../catalogue/photo.ts';
import { distinctPeople } from '../facts/texts.ts';
import type { SidecarFacts } from './sidecar-facts.ts';
import { ownDate, settled, trustedDate } from './trusted-date.ts';

const OVERRIDDEN = [
  ...(['taken', 'takenFrom', 'offset', 'offsetFrom', 'position', 'place'] as const),
  ...(['rating', 'keywords', 'keywordPaths', 'title', 'caption', 'people', 'faces'] as const),
];
type Overridden = Pick<Facts, (typeof OVERRIDDEN)[number]>;

/** Without what is unknown, and in one order. */
function overridable(facts: Overridden): Overridden {
  const known: Record<string, unknown> = {};
  for (const name of OVERRIDDEN) if (facts[name] !== undefined) known[name] = facts[name];
  return known;
}

const isSame = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);

/**
 * The photo as its file and these sidecars describe it, whichever sidecars it had before. Its town and zone
 * follow with `withTown`. Where `orientationIn` the sidecars differs from the photo's, read the file again.
 */
export function withSidecars<P extends Photo>(photo: P, sidecars: SidecarFacts[]): P {
  const before = photo.own ?? photo;
  const date = ownDate(before, photo);
  const own = overridable({ ...before, offset: undefined, offsetFrom: undefined, ...date });
  const ranked = sidecars.toSorted((a, b) => Number(b.kind === 'xmp') - Number(a.kind === 'xmp'));
  const first = <Name extends keyof SidecarFacts & keyof Overridden>(name: Name): Overridden[Name] =>
    ((ranked.find((sidecar) => sidecar[name] !== undefined) ?? own) as Overridden)[name];
  const { keywords, keywordPaths } = ranked.find((sidecar) => sidecar.keywords) ?? own;
  // An editor's sidecar has the file's names as they are by now, whereas Google knows only its own.
  const named = ranked.find(({ kind, people, faces }) => kind === 'xmp' && (people || faces)) ?? own;
  const [title, caption] = [first('title'), first('caption')];
  const facts = overridable({
    ...trustedDate(date, ranked),
    position: first('position'),
    place: first('place'),
    rating: first('rating') || undefined,
    keywords: keywords?.length ? keywords : undefined,
    keywordPaths,
    title,
    caption: (caption !== title && caption) || undefined,
    people: distinctPeople(
      [named, ...ranked.filter(({ kind }) => kind !== 'xmp')].flatMap((it) => it.people ?? []),
    ),
    faces: named.faces ?? own.faces?.filter(({ name }) => !name || named.people?.includes(name)),
  });
  const isInSamePlace = isSame(facts.position, photo.position) && isSame(facts.place, photo.place);
  const rest = { ...photo };
  for (const name of [...OVERRIDDEN, 'own'] as const) delete rest[name];
  return {
    ...rest,
    ...overridable({ ...facts, ...settled(facts, photo, isInSamePlace) }),
    ...(!isSame(facts, own) && { own }),
  };
}

/** The orientation to read a file with, given its own sidecars. */
export const orientationIn = (sidecars: SidecarFacts[]): number | undefined =>
  sidecars.find((sidecar) => sidecar.orientation)?.orientation;
