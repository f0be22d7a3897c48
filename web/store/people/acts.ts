// What the user does about people. Each act is written down photo by photo, for the faces that they saw.
import { type Box, isUnnamed, MAX_NAME_LENGTH, tidyName } from '../../catalogue/people.ts';
import type { Photo, PhotoId } from '../../catalogue/photo.ts';
import type { Draft } from '../draft.ts';
import type { Census, FaceRef, Person } from './census.ts';
import { boxAt, pieceOf, SAID_OF_PEOPLE, type Saying, sayingsIn, spotOf, TOKEN, type Who } from './tables.ts';
import { asStored } from './turning.ts';

/** A person goes by the value of their label. */
export type Act =
  /** To the name of another, or to their "Unnamed 3", is a merge. */
  | { kind: 'name'; person: string; name: string }
  | { kind: 'hide'; person: string; isHidden: boolean }
  | { kind: 'cover'; person: string; id: PhotoId }
  /** Of these photos, or only of these faces. */
  | { kind: 'not'; person: string; ids: PhotoId[]; faces?: FaceRef[] }
  /** One face. If it is a stranger's or an unnamed person's, their other faces too. */
  | { kind: 'face'; face: FaceRef; name: string }
  /** Whether the group that has this face is the person. */
  | { kind: 'answer'; person: string; face: FaceRef; isSame: boolean }
  | { kind: 'put'; ids: PhotoId[]; name: string };

export interface Faces {
  /** In the upright picture. */
  boxOf(face: FaceRef): Box;
  isSameFace(a: Box, b: Box): boolean;
}

const GONE = 'That person or face is no longer there. It may have been changed in another tab.';

export class Acting {
  constructor(
    private readonly draft: Draft,
    private readonly census: Census,
    private readonly faces: Faces,
  ) {}

  /** Returns the name that the act gave, in the spelling that the library has for it. */
  do(act: Act): string | undefined {
    if (act.kind === 'name') return this.#rename(this.#person(act.person), act.name);
    if (act.kind === 'face') return this.#nameFace(act.face, act.name);
    if (act.kind === 'put') return this.#put(act.ids, act.name);
    const person = this.#person(act.person);
    if (act.kind === 'not') this.#refuse(person, act.ids, act.faces);
    else if (act.kind === 'answer') this.#answer(person, act.face, act.isSame);
    else if (act.kind === 'cover')
      this.#say(act.id, { verb: 'cover', who: this.#pin(person), at: Date.now() });
    else if (!act.isHidden) this.#reword((it) => (it.verb === 'hidden' && it.who === person.who ? [] : [it]));
    else {
      const who = this.#pin(person);
      for (const id of person.photos) this.#say(id, { verb: 'hidden', who });
    }
    return undefined;
  }

  #person(name: string): Person {
    const person = this.census.called(name);
    if (!person) throw new Error(GONE);
    return person;
  }

  /** Names that differ only in case are one, unless a person's own is being corrected. */
  #whoIs(typed: string, renamed?: Person): { who: Who; name: string; other?: Person } {
    const name = tidyName(typed);
    const other =
      this.census.called(typed) ??
      this.census.persons.find((it) => it !== renamed && it.name.toLowerCase() === name.toLowerCase());
    if (other) return { who: this.#pin(other), name: other.name, other };
    if (name === '' || name.length > MAX_NAME_LENGTH)
      throw new Error(`A name has 1 to ${MAX_NAME_LENGTH} letters.`);
    if (isUnnamed(name)) throw new Error(`“${name}” is kept for people without a name. Choose another.`);
    return { who: name, name };
  }

  /** Gives an unnamed person an identity, so that something can be said of them. */
  #pin(person: Person): Who {
    if (person.who) return person.who;
    const who = TOKEN + crypto.randomUUID().slice(0, 8);
    for (const face of person.faces) this.#sayOfFace(face, 'is', who);
    person.who = who;
    return who;
  }

  #rename(person: Person, typed: string): string {
    const { who, name, other } = this.#whoIs(typed, person);
    const before = person.who;
    if (who === before) return name;
    for (const id of person.photos)
      this.#change(id, (all) => all.filter((it) => it.verb !== 'out' || it.who !== who));
    this.#reword((it) => {
      if (other && it.verb === 'hidden' && it.who === before) return [];
      // A file that has the old name must not give it again.
      if (it.who === before) return it.verb === 'out' ? [it, { ...it, who }] : [{ ...it, who }];
      return [it];
    });
    for (const id of person.photos) {
      if (!before || !this.draft.photo(id)?.people?.includes(before)) continue;
      this.#say(id, { verb: 'out', who: before });
      this.#say(id, { verb: 'in', who });
    }
    for (const face of person.faces) this.#sayOfFace(face, 'is', who);
    // Each of the two may have been said not to be the other.
    for (const face of other?.faces ?? []) this.#sayOfFace(face, 'is', who);
    return name;
  }

  #nameFace(face: FaceRef, typed: string): string {
    const number = this.#numberOf(face);
    const person = this.census.persons.find((it) => it.number === number);
    if (person && isUnnamed(person.name)) return this.#rename(person, typed);
    const { who, name } = this.#whoIs(typed);
    if (person && person.who !== who) this.#refuse(person, [face.id], [face]);
    for (const each of person ? [face] : this.census.facesOf(number)) this.#sayOfFace(each, 'is', who);
    return name;
  }

  #put(ids: PhotoId[], typed: string): string {
    const { who, name } = this.#whoIs(typed);
    if (isUnnamed(name)) throw new Error('Give this person a name first.');
    for (const id of this.draft.present(ids)) this.#say(id, { verb: 'in', who });
    return name;
  }

  #refuse(person: Person, ids: PhotoId[], only?: FaceRef[]): void {
    const who = this.#pin(person);
    const wanted = new Set(ids);
    const places = only && new Set(only.map(({ id, place }) => `${id} ${place}`));
    const stays = new Set<PhotoId>();
    for (const face of person.faces) {
      if (!wanted.has(face.id)) continue;
      if (places?.has(`${face.id} ${face.place}`) === false) stays.add(face.id);
      else this.#sayOfFace(face, 'not', who);
    }
    for (const id of ids) {
      if (stays.has(id) || !person.photos.has(id)) continue;
      this.#change(id, (all) => all.filter((it) => it.who !== who || it.verb === 'not'));
      if (!only || this.draft.photo(id)?.people?.includes(who)) this.#say(id, { verb: 'out', who });
    }
  }

  #answer(person: Person, face: FaceRef, isSame: boolean): void {
    const number = this.#numberOf(face);
    const other = this.census.persons.find((it) => it.number === number);
    if (other === person) return;
    const who = this.#pin(person);
    if (isSame && other) this.#rename(other, person.name);
    else for (const each of this.census.facesOf(number)) this.#sayOfFace(each, isSame ? 'is' : 'not', who);
  }

  #numberOf({ id, place }: FaceRef): number {
    const number = this.census.numberAt(this.draft.indexOf(id) ?? -1, place);
    if (number < 0) throw new Error(GONE);
    return number;
  }

  /** In place of what it contradicts, even if another model drew that box. */
  #sayOfFace(face: FaceRef, verb: 'is' | 'not', who: Who): void {
    const box = asStored(this.faces.boxOf(face), this.draft.photo(face.id) as Photo);
    const isOverruled = (it: Saying) =>
      'spot' in it
        ? this.faces.isSameFace(boxAt(it.spot), box) &&
          (it.who === who || (verb === 'is' && it.verb === 'is'))
        : verb === 'is' && it.verb === 'out' && it.who === who;
    this.#change(face.id, (all) => [
      ...all.filter((it) => !isOverruled(it)),
      { verb, spot: spotOf(box), who },
    ]);
  }

  #say(id: PhotoId, saying: Saying): void {
    if (this.draft.isLive(id)) this.#change(id, (all) => [...all, saying]);
  }

  /** In every photo, removed ones too. */
  #reword(changed: (saying: Saying) => Saying[]): void {
    for (const [id] of this.draft.table(SAID_OF_PEOPLE).entries())
      this.#change(id, (all) => all.flatMap(changed));
  }

  #change(id: PhotoId, changed: (sayings: Saying[]) => Saying[]): void {
    const rows = this.draft.table(SAID_OF_PEOPLE);
    const row = [...new Map(changed(sayingsIn(rows.get(id))).map(pieceOf))].sort(([a], [b]) =>
      a < b ? -1 : 1,
    );
    if (row.length === 0) rows.delete(id);
    else if (JSON.stringify(row) !== JSON.stringify(rows.get(id))) rows.set(id, row);
  }
}
