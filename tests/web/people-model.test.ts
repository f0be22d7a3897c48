// What the user has said of faces, against a plain record of it, whatever else happens to the library.
import { expect, test } from 'vitest';
import { isUnnamed } from '../../web/catalogue/people.ts';
import { boxAtPlace, found, madeLooks, sighting } from '../support/faces.ts';
import { backupOf, madePhoto } from '../support/library.ts';
import { labelsOf, peopleTab } from '../support/people.ts';
import { seeded } from '../support/random.ts';

const NAMES = ['Ann', 'Bo', 'Çem', 'Dee Dee'];

test.each([1, 2, 3, 4])('the user’s word holds: sequence %i', async (seed) => {
  const random = seeded(seed);
  let tabs = [await peopleTab()];
  tabs.push(await peopleTab(tabs[0]));
  await tabs[0].turnPeopleOn();
  /** By photo, who is truly at each spot, and the order in which the present model lists the spots. */
  const photos = new Map();
  const removed = new Set();
  /** By photo and spot. */
  let said = new Map();
  let looks = [];
  let undo = [];

  /** Each model has its own vectors and boxes, and confuses two of the five. */
  function changeModel() {
    looks = Array.from({ length: 5 }, () => madeLooks(random));
    looks[random.below(5)] = looks[random.below(5)];
  }
  function recordOf(id) {
    const photo = photos.get(id);
    photo.order = random.shuffled([...photo.cast.keys()]);
    const shifted = (box, by) => ({ ...box, left: box.left + by, bottom: box.bottom + by });
    const faceAt = (spot) => ({
      vector: sighting(looks[photo.cast[spot]], random),
      box: shifted(boxAtPlace(spot), random.normal(0.005)),
      pixels: random.below(8) === 0 ? 24 : 100,
    });
    return found(id, photo.order.map(faceAt));
  }
  const keyOf = ({ id, place }) => `${id} ${photos.get(id).order[place]}`;
  const of = (face) => said.get(keyOf(face)) ?? said.set(keyOf(face), { not: [] }).get(keyOf(face));
  const name = (face, is) => Object.assign(of(face), { is, not: of(face).not.filter((it) => it !== is) });
  async function act(tab, what, change) {
    const before = structuredClone(said);
    const { changed } = await tab.sayOfPeople(what);
    change();
    undo.push({ before, changed });
  }

  const steps = {
    async add(tab) {
      const fresh = Array.from({ length: 4 }, (_, at) => madePhoto(photos.size + at));
      for (const { id } of fresh)
        photos.set(id, { cast: random.shuffled([0, 1, 2, 3, 4]).slice(0, random.below(4)) });
      await tab.add(fresh);
      await tab.putFaces(fresh.map(({ id }) => recordOf(id)));
    },
    async name(tab) {
      const person = random.oneOf(await tab.persons())?.name;
      const to = random.oneOf(NAMES);
      if (!person || person === to) return;
      const faces = [...(await tab.facesOf(person)), ...(await tab.facesOf(to))];
      await act(tab, { kind: 'name', person, name: to }, () => {
        for (const it of said.values()) {
          if (it.is === person) it.is = to;
          it.not = it.not.map((other) => (other === person ? to : other)).filter((other) => other !== it.is);
        }
        for (const face of faces) name(face, to);
      });
    },
    async refuse(tab) {
      const person = random.oneOf(NAMES);
      const face = random.oneOf(await tab.facesOf(person));
      if (!face) return;
      await act(tab, { kind: 'not', person, ids: [face.id], faces: [face] }, () =>
        Object.assign(of(face), { is: undefined, not: [...of(face).not, person] }),
      );
    },
    async undo(tab) {
      const last = undo.pop();
      if (last) await tab.unsayOfPeople(last.changed);
      said = last?.before ?? said;
    },
    async remove(tab) {
      const id = random.oneOf([...photos.keys()]);
      if (removed.delete(id)) await tab.bringBack([id]);
      else await tab.remove([id]).then(() => removed.add(id));
    },
    rescan: (tab) =>
      tab.store.write((draft) => {
        for (const id of photos.keys())
          draft.amend(id, (photo) => ({ ...photo, rating: 1 + random.below(5) }));
      }),
    async newModel(tab) {
      changeModel();
      if (random.below(2)) await tab.turnPeopleOff().then(tab.turnPeopleOn);
      await tab.putFaces([...photos.keys()].map(recordOf));
    },
    async move(tab) {
      await tab.bringBack([...removed]);
      removed.clear();
      const fresh = await peopleTab();
      await fresh.restore(await backupOf(tab));
      tabs = [fresh, await peopleTab(fresh)];
      undo = [];
    },
  };

  changeModel();
  for (let count = 0; count < 4; count++) await steps.add(tabs[0]);
  for (let count = 0; count < 30; count++) {
    const step = random.oneOf([...Object.keys(steps), 'name', 'name', 'refuse', 'refuse']);
    await steps[step](random.oneOf(tabs));
    const tab = random.oneOf(tabs);
    await tab.store.refresh();
    await tab.refreshPeople();
    for (const id of photos.keys()) {
      if (removed.has(id)) continue;
      const people = await tab.peopleIn(id);
      const where = `step ${count}, ${step}`;
      for (const { name, face } of people) {
        const { is, not = [] } = said.get(keyOf(face)) ?? {};
        if (is) expect(name, where).toBe(is);
        expect(not, where).not.toContain(name);
        if (name && !is)
          expect(
            people.filter((it) => it.name === name),
            where,
          ).toHaveLength(1);
        if (name && !isUnnamed(name))
          expect(
            [...said.values()].map((it) => it.is),
            where,
          ).toContain(name);
      }
      expect(labelsOf(tab, [id]), where).toEqual([
        [...new Set(people.flatMap((it) => it.name ?? []))].sort().join(),
      ]);
    }
    expect(await tabs[0].persons()).toEqual(await tabs[1].persons());
  }
});
