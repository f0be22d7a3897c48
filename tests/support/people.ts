// A library with made-up faces, under Node.
import { wasmOptions } from '../../scripts/load-wasm.ts';
import { derivedKinds } from '../../web/catalogue/derived-kinds.ts';
import { peopleOf } from '../../web/store/people/calls.ts';
import { found, madeLooks, sighting } from './faces.ts';
import { madePhoto, openTab } from './library.ts';
import { seeded } from './random.ts';

export async function peopleTab(options = {}) {
  const tab = await openTab({ ...options, kinds: derivedKinds });
  await peopleOf(tab.store, wasmOptions('people'));
  return tab;
}

/** Each photo is a text with a letter for each face, from the left. */
export async function tabShowing(casts, factsOf = (_number) => ({})) {
  const random = seeded(1);
  const looks = new Map();
  const faceOf = (letter) => {
    if (!looks.has(letter)) looks.set(letter, madeLooks(random));
    return { vector: sighting(looks.get(letter), random) };
  };
  const tab = await peopleTab();
  await tab.turnPeopleOn();
  const ids = [];
  /** Adds a photo. */
  async function show(faces) {
    const photo = { ...madePhoto(ids.length), ...factsOf(ids.length) };
    ids.push(photo.id);
    await tab.add([photo]);
    await tab.putFaces([found(photo.id, typeof faces === 'string' ? [...faces].map(faceOf) : faces)]);
  }
  for (const cast of casts) await show(cast);
  return { tab, ids, show, looks, random };
}

/** The values of each photo's labels. */
export const labelsOf = ({ store }, ids) =>
  ids.map((id) =>
    store.mirror.catalogue
      .labelsOf(id, 'person')
      .map(({ label }) => label.slice('person:'.length))
      .sort()
      .join(),
  );

export const countsOf = async (tab) => (await tab.persons()).map(({ name, count }) => `${name} ${count}`);
