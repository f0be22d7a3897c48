// Everybody in the library at one moment: the core's verdict on the groups and on all that was said.
import crc32 from 'crc-32';
import type { Persons } from '#wasm/people';
import type { Catalogue } from '../../catalogue/catalogue.ts';
import { type Box, isUnnamed, personLabel, unnamed } from '../../catalogue/people.ts';
import type { Photo, PhotoId } from '../../catalogue/photo.ts';
import type { Draft } from '../draft.ts';
import type { View } from '../view.ts';
import { orientationOf } from '../work/corrected.ts';
import { givenNames } from './shown.ts';
import { boxAt, isToken, SAID_OF_PEOPLE, SEEN, sayingsIn, type Who } from './tables.ts';
import { upright } from './turning.ts';

/** `Claim::Kind` of core/people/naming.hpp. */
const CLAIMS = { is: 0, not: 1, marked: 2, in: 3, out: 4 };
const NO_BOX: Box = { left: 0, top: 0, right: 0, bottom: 0 };

export interface FaceRef {
  id: PhotoId;
  /** Among the photo's faces. */
  place: number;
}

export interface Person {
  /** The core's. */
  number: number;
  /** Absent until something is said of them. */
  who?: Who;
  /** The value of their label. */
  name: string;
  isHidden: boolean;
  /** The best for a cover first. */
  faces: FaceRef[];
  /** With those that only name them. */
  photos: Set<PhotoId>;
}

interface Told {
  number: number;
  isHidden: boolean;
  photos: Set<PhotoId>;
  cover?: { id: PhotoId; at: number };
}

/** The indices of the live photos whose files say who is in them. */
function namedInFiles({ core }: Catalogue): number[] {
  // Where labels are not the file's own names, the rest of the record has those, or null: see records.ts.
  const unspoken = new Set(core.mentioning('"people":null'));
  const labelled = core.havingAny(core.valuesIn('person').map(personLabel)).filter((it) => !unspoken.has(it));
  return [...labelled, ...core.mentioning('"people":[')];
}

const photosAt = (catalogue: Catalogue, indices: number[]): Iterable<Photo> =>
  catalogue.eachAt(Uint32Array.from(new Set(indices)).sort());

/** Of all that a census takes from the photos' facts. A new star or caption leaves it as it is. */
export function checksumOfNames(catalogue: Catalogue): number {
  let checksum = 0;
  for (const photo of photosAt(catalogue, namedInFiles(catalogue))) {
    const { id, people, faces, turned } = photo;
    if (people)
      checksum = crc32.str(JSON.stringify([id, people, faces, orientationOf(photo), turned]), checksum);
  }
  return checksum;
}

function hear(catalogue: Catalogue, view: View): { told: Map<Who, Told>; claims: number[] } {
  const told = new Map<Who, Told>();
  const claims: number[] = [];
  const of = (who: Who): Told => {
    if (!told.has(who)) told.set(who, { number: told.size, isHidden: false, photos: new Set() });
    return told.get(who) as Told;
  };
  const said = catalogue.indicesOf(Array.from(view.table(SAID_OF_PEOPLE).entries(), ([id]) => id));
  for (const photo of photosAt(catalogue, [...said, ...namedInFiles(catalogue)])) {
    const { id, people, faces = [] } = photo;
    const row = view.table(SAID_OF_PEOPLE).get(id);
    if (!row && !people) continue;
    const index = view.indexOf(id) as number;
    const claim = (kind: keyof typeof CLAIMS, who: Who, stored?: Box) => {
      const { left, top, right, bottom } = stored ? upright(stored, photo) : NO_BOX;
      claims.push(CLAIMS[kind], index, of(who).number, left, top, right, bottom);
    };
    for (const saying of sayingsIn(row)) {
      const person = of(saying.who);
      if ('spot' in saying) claim(saying.verb, saying.who, boxAt(saying.spot));
      else if (saying.verb === 'out') claim('out', saying.who);
      else if (saying.verb === 'hidden') person.isHidden = true;
      else if (saying.verb === 'cover' && saying.at > (person.cover?.at ?? 0))
        person.cover = { id, at: saying.at };
    }
    for (const face of faces) if (face.name) claim('marked', face.name, face);
    for (const name of givenNames(photo, view)) {
      of(name).photos.add(id);
      // A name with a place is of that face or of none, and the user puts a name on a photo for a face that is not there.
      if (people?.includes(name) && !faces.some((face) => face.name === name)) claim('in', name);
    }
  }
  return { told, claims };
}

/** Each keeps the name that most of their faces had, so that chips and bookmarks stay true. */
function callUnnamed(persons: Person[], view: View): void {
  const taken = new Set(persons.map(({ name }) => name));
  const nameless = persons.filter(({ name }) => !name).sort((a, b) => b.faces.length - a.faces.length);
  for (const person of nameless) {
    const votes = new Map<string, number>();
    for (const { id, place } of person.faces) {
      const before = view.table(SEEN).get(id)?.names[place];
      if (before && isUnnamed(before) && !taken.has(before)) votes.set(before, (votes.get(before) ?? 0) + 1);
    }
    person.name = [...votes].sort((a, b) => b[1] - a[1])[0]?.[0] ?? '';
    taken.add(person.name);
  }
  let number = 1;
  for (const person of nameless.filter(({ name }) => !name)) {
    while (taken.has(unnamed(number))) number++;
    person.name = unnamed(number++);
  }
}

export class Census {
  /** Those who have a label: all but strangers. */
  readonly persons: Person[];
  readonly #named: ReturnType<Persons['name']>;
  readonly #ids: Map<number, PhotoId>;

  /** `view` may be a draft that changes only tables. */
  constructor(core: Persons, catalogue: Catalogue, view: View) {
    const { told, claims } = hear(catalogue, view);
    this.#named = core.name(catalogue.core.live(), new Float32Array(claims), told.size);
    const indices = [...new Set(this.#named.faces.filter((_, at) => at % 2 === 0))];
    this.#ids = new Map(catalogue.idsAt(indices).map((id, at) => [indices[at] as number, id]));
    const known = [...told];
    this.persons = Array.from(this.#named.offered, (number): Person => {
      const [who, said] = known[number] ?? [];
      const faces = this.facesOf(number);
      const chosen = faces.findIndex(({ id }) => id === said?.cover?.id);
      if (chosen > 0) faces.unshift(...faces.splice(chosen, 1));
      const photos = new Set([...faces.map(({ id }) => id), ...(said?.photos ?? [])]);
      return {
        number,
        who,
        name: who && !isToken(who) ? who : '',
        isHidden: said?.isHidden ?? false,
        faces,
        photos,
      };
    }).filter(({ photos }) => photos.size > 0);
    callUnnamed(this.persons, view);
  }

  /** Of numbers, strangers' too. */
  get size(): number {
    return this.#named.ends.length;
  }

  facesOf(number: number): FaceRef[] {
    const { faces, ends } = this.#named;
    const refs: FaceRef[] = [];
    for (let at = ends[number - 1] ?? 0; at < (ends[number] ?? 0); at += 2)
      refs.push({ id: this.#ids.get(faces[at] as number) as PhotoId, place: faces[at + 1] as number });
    return refs;
  }

  called(name: string): Person | undefined {
    return this.persons.find((person) => person.name === name);
  }

  /** The number of the person whose face it is, or -1. */
  numberAt(index: number, place: number): number {
    const { faces, ends } = this.#named;
    const at = faces.findIndex((value, at) => at % 2 === 0 && value === index && faces[at + 1] === place);
    return at < 0 ? -1 : ends.findIndex((end) => end > at);
  }

  /** Gives the photos their labels. */
  putSeen(draft: Draft): void {
    const rows = new Map<PhotoId, { names: string[]; hidden?: string[] }>();
    for (const { name, faces, photos, isHidden } of this.persons) {
      for (const id of isHidden ? photos : faces.map((face) => face.id))
        if (!rows.has(id)) rows.set(id, { names: [] });
      for (const { id, place } of faces) {
        const { names } = rows.get(id) as { names: string[] };
        while (names.length < place) names.push('');
        names[place] = name;
      }
      for (const id of isHidden ? photos : []) {
        const row = rows.get(id) as { hidden?: string[] };
        row.hidden = [...(row.hidden ?? []), name].sort();
      }
    }
    const seen = draft.table(SEEN);
    for (const [id] of seen.entries()) if (!rows.has(id)) seen.delete(id);
    for (const [id, row] of rows) if (JSON.stringify(seen.get(id)) !== JSON.stringify(row)) seen.set(id, row);
  }
}
