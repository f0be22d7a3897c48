import type { ImportedPhoto, PhotoId } from '../../catalogue/photo.ts';
import type { folderCalls } from '../folders.ts';
import type { Store } from '../store.ts';
import { folderContents } from './other-files.ts';
import type { Reconciliation } from './reconciliation.ts';
import { dismissReminders, remindersOf } from './reminders.ts';
import type { spareFileCalls } from './spare-files.ts';

type Call = 'mountEarly' | 'compare' | 'mount' | 'plan' | 'file' | 'noteOthers' | 'release' | 'finish';

type Correction = Pick<ImportedPhoto, 'width' | 'height' | 'description' | 'thumbnail'>;

type FolderCalls = ReturnType<typeof folderCalls> & ReturnType<typeof spareFileCalls>;

export type FollowCalls = ReturnType<typeof followCalls>;

/** What adding and the Folders section ask of the library. One tab's imports run one after another. */
export function followCalls(store: Store) {
  let current: Reconciliation | undefined;
  let stamp: Pick<ImportedPhoto, 'added'> = {};
  const step =
    <Name extends Call>(name: Name) =>
    (...given: Parameters<Reconciliation[Name]>) =>
      Reflect.apply((current as Reconciliation)[name], current, given) as ReturnType<Reconciliation[Name]>;

  const onDemand = <Name extends keyof FolderCalls>(name: Name) =>
    (async (...given: unknown[]) => {
      const [{ folderCalls }, { spareFileCalls }] = await Promise.all([
        import('../folders.ts'),
        import('./spare-files.ts'),
      ]);
      return Reflect.apply({ ...folderCalls(store), ...spareFileCalls(store) }[name], undefined, given);
    }) as FolderCalls[Name];
  return {
    handle: onDemand('handle'),
    roots: onDemand('roots'),
    removeFolder: onDemand('removeFolder'),
    photosOnlyIn: onDemand('photosOnlyIn'),
    restoreFolder: onDemand('restoreFolder'),
    joinFolders: onDemand('joinFolders'),
    noteSetAside: onDemand('noteSetAside'),
    notePutBack: onDemand('notePutBack'),
    removedByHand: onDemand('removedByHand'),
    folderContents: () => store.read(folderContents),
    /** With `revives`, photos that the user removed are added too. */
    async beginImport(revives = false, added?: number): Promise<void> {
      stamp = added ? { added } : {};
      const { Reconciliation } = await import('./reconciliation.ts');
      current = new Reconciliation(store, revives);
      await store.write((await import('./strays.ts')).adoptStrays);
    },
    mountEarly: step('mountEarly'),
    compareFolder: step('compare'),
    mountFolder: step('mount'),
    planImport: step('plan'),
    fileArrivals: (photos: ImportedPhoto[]) => step('file')(photos.map((photo) => ({ ...photo, ...stamp }))),
    noteOthers: step('noteOthers'),
    releaseClips: step('release'),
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
    async removeMissing(ids: PhotoId[]): Promise<void> {
      const { removeMissing } = await import('./missing.ts');
      await store.write((draft) => removeMissing(draft, store.mirror.catalogue, ids));
    },
  };
}
