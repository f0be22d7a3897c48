// The ways into people.ts, whose code and WebAssembly are loaded when they are first needed.
import { blockOf, recordsIn } from '../../catalogue/blocks.ts';
import { FACES, inFrame, PORTRAITS, personLabel } from '../../catalogue/people.ts';
import type { Photo, PhotoId } from '../../catalogue/photo.ts';
import type { Bytes } from '../backend.ts';
import type { Store } from '../store.ts';
import type { Act } from './acts.ts';
import type { FaceRef } from './census.ts';
import type { People } from './people.ts';
import { picturesOf } from './pictures.ts';
import { everyoneIn } from './shown.ts';
import { isPeopleOn, PEOPLE_STATE } from './state.ts';
import { SAID_OF_PEOPLE, SEEN } from './tables.ts';
import type { Changed } from './undoing.ts';

/** `THUMBNAIL_SIDE.most` of the reader. The import has then decoded all there is, and the original shows no more. */
const WHOLE_THUMBNAIL_SIDE = 384;

const isAllInThumbnail = (photo?: Photo): boolean =>
  photo !== undefined && !photo.video && Math.max(photo.width, photo.height) <= WHOLE_THUMBNAIL_SIDE;

const opened = new WeakMap<Store, Promise<People>>();

/** Outside a browser, call this first, with the module's bytes as `wasmBinary`. */
export function peopleOf(store: Store, options?: { wasmBinary: Uint8Array }): Promise<People> {
  const open = async () => {
    const [{ People }, core] = await Promise.all([import('./people.ts'), import('#wasm/people')]);
    return new People(store, await core.default(options));
  };
  const people = opened.get(store) ?? open();
  opened.set(store, people);
  people.catch(() => opened.delete(store));
  return people;
}

/** The frame of a video that best shows a person whose label is among these, or -1. */
export async function frameOfPerson(store: Store, id: PhotoId, labels: string[]): Promise<number> {
  const names = await store.read((view) => view.table(SEEN).get(id)?.names ?? []);
  const place = names.findIndex((name) => labels.includes(personLabel(name)));
  const [record] = place < 0 ? [] : await store.derived.get(FACES.name, [id]);
  const box = record && (await peopleOf(store)).module.boxesIn(record)[place];
  return box ? inFrame(box).frame : -1;
}

export function peopleCalls(store: Store) {
  const people = () => peopleOf(store);
  const refreshPeople = async () => (await people()).refresh();
  return {
    refreshPeople,
    turnPeopleOn: () => store.write((draft) => draft.table(PEOPLE_STATE).set('choice', 'on')),
    turnPeopleOff: async () => (await people()).turnOff(),

    /** Each record is a block of the photo's faces and, if they are from its original, their portraits. */
    async putFaces(records: { id: PhotoId; bytes: Bytes }[]): Promise<void> {
      await store.write((draft) => {
        for (const { id, bytes } of isPeopleOn(store.mirror) ? records : []) {
          const [faces = bytes, portraits] = recordsIn(bytes.length > 0 ? bytes : undefined);
          if (portraits) draft.putDerived(PORTRAITS.name, id, portraits);
          else if (isAllInThumbnail(draft.photo(id))) draft.putDerived(PORTRAITS.name, id, blockOf([]));
          // Where the original can't be read, the thumbnail has its turn.
          if (faces.length > 0 || !portraits) draft.putDerived(FACES.name, id, faces);
        }
      }, 'relaxed');
      await refreshPeople();
    },

    persons: async () => (await people()).persons(),
    facesOf: async (name: string) => (await people()).facesOf(name),
    questionOn: async (name: string, skipped: number) => (await people()).question(name, skipped),
    peopleIn: async (id: PhotoId) => (await people()).inPhoto(id),
    facePictures: async (faces: FaceRef[]) => picturesOf(faces, store, (await people()).module),
    sayOfPeople: async (act: Act) => (await people()).act(act),
    unsayOfPeople: async (changed: Changed) => (await people()).undo(changed),

    /** For those of the photos whose people the user has said something of. */
    async saidPeople(ids: PhotoId[]) {
      const spoken = await store.read((view) => ids.filter((id) => view.table(SAID_OF_PEOPLE).has(id)));
      return spoken.length > 0 ? (await people()).said(spoken) : undefined;
    },

    /** Of these photos, those of each person. Hidden people too, since one may least want to publish those. */
    photosByPerson: (ids: PhotoId[]) =>
      store.read((view) => {
        const found = new Map<string, PhotoId[]>();
        const { catalogue } = store.mirror;
        const { core } = catalogue;
        const peopled = new Set([
          ...catalogue.idsAt(core.havingAny(core.valuesIn('person').map(personLabel))),
          ...[...view.table(SAID_OF_PEOPLE).entries(), ...view.table(SEEN).entries()].map(([id]) => id),
        ]);
        for (const photo of catalogue.eachAt(catalogue.indicesOf(ids.filter((id) => peopled.has(id))))) {
          for (const name of everyoneIn(photo, view))
            if (!found.get(name)?.push(photo.id)) found.set(name, [photo.id]);
        }
        return found;
      }),
  };
}
