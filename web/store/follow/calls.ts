import type { ImportedPhoto, Photo, PhotoId } from '../../catalogue/photo.ts';
import { folderCalls } from '../folders.ts';
import { passOn } from '../own-work.ts';
import type { Store } from '../store.ts';
import { findHeirs, successorsOf } from './heirs.ts';
import { keepersOf } from './keepers.ts';
import { Looks } from './likeness.ts';
import { folderContents } from './other-files.ts';
import { Reconciliation } from './reconciliation.ts';
import { dismissReminders, remindersOf } from './reminders.ts';
import { adoptStrays } from './strays.ts';

type Call = 'mountEarly' | 'compare' | 'mount' | 'plan' | 'file' | 'noteOthers' | 'finish';

type Correction = Pick<ImportedPhoto, 'width' | 'height' | 'description' | 'thumbnail'>;

export type FollowCalls = ReturnType<typeof followCalls>;

/** What adding and the Folders section ask of the library. One tab's imports run one after another. */
export function followCalls(store: Store) {
  let current: Reconciliation | undefined;
  const step =
    <Name extends Call>(name: Name) =>
    (...given: Parameters<Reconciliation[Name]>) =>
      Reflect.apply(Reconciliation.prototype[name], current, given) as ReturnType<Reconciliation[Name]>;

  return {
    ...folderCalls(store),
    folderContents: () => store.read(folderContents),
    /** With `revives`, photos that the user removed are added too. */
    async beginImport(revives = false): Promise<void> {
      current = new Reconciliation(store, revives);
      await store.write(adoptStrays);
    },
    mountEarly: step('mountEarly'),
    compareFolder: step('compare'),
    mountFolder: step('mount'),
    planImport: step('plan'),
    fileArrivals: step('file'),
    noteOthers: step('noteOthers'),
    finishImport: step('finish'),
    /** Frees the listing. */
    endImport(): void {
      current = undefined;
    },
    /** For a photo whose whole picture has shown that the preview in its file was stale. */
    correctPicture: (id: PhotoId, { width, height, ...picture }: Correction) =>
      store.write((draft) => {
        if (draft.description(id)?.join() === picture.description.join()) return;
        draft.amend(id, (photo) => ({ ...photo, width, height }));
        draft.redescribe(id, picture);
      }),
    reminders: () => store.read(remindersOf),
    dismissReminders: () => store.write(dismissReminders),
    /** For the missing photos that an import kept. */
    removeMissing: (ids: PhotoId[]) =>
      store.write((draft) => {
        const missing = draft.present(ids);
        const forebears = missing.map((id) => ({ photo: draft.photo(id) as Photo, isLeaving: true }));
        const heirs = findHeirs(draft, new Looks(draft, store.mirror.catalogue), forebears, []);
        passOn(draft, new Map([...keepersOf(draft, missing), ...successorsOf(heirs)]));
        draft.remove(missing, 'gone');
      }),
  };
}
