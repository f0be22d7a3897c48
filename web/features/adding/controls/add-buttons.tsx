import { FolderPlus, ImagePlus } from 'lucide-preact';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { sourcesOfFiles } from '../../../store/import/tree.ts';
import { useKeys } from '../../../ui/keys.ts';

import { canPickFolders } from '../../../ui/pick-files.ts';
import { addOrRestore } from '../importer.ts';
import type { OnBackup } from '../sources.ts';

interface AddButtonsProps {
  /** As items of a menu, or large, for the first screen. */
  look: 'menu' | 'prominent';
  onBackup: OnBackup;
}

/** The folder comes through a file input: Chromium's picker of handles hides some names and refuses some folders. */
export function AddButtons({ look, onBackup }: AddButtonsProps): JSX.Element {
  const takeFiles = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    if (input.files?.length) addOrRestore(sourcesOfFiles(input.files), onBackup);
    // Otherwise choosing the same files again would fire no event.
    input.value = '';
  };
  const hasFolders = canPickFolders();
  const [photos, folder] = [useRef<HTMLInputElement>(null), useRef<HTMLInputElement>(null)];
  useKeys([
    { key: 'i', does: 'Add photos', run: () => photos.current?.click() },
    hasFolders && { key: 'I', does: 'Add a folder', run: () => folder.current?.click() },
  ]);
  const classOf = (isFirst: boolean) =>
    look === 'menu' ? 'menu-item' : isFirst ? 'button primary' : 'button';
  const buttons = (
    <>
      {hasFolders && (
        <label class={classOf(true)}>
          <FolderPlus />
          <span>Add a folder</span>
          <input
            ref={folder}
            type="file"
            class="visually-hidden"
            {...{ webkitdirectory: true }}
            onChange={takeFiles}
          />
        </label>
      )}
      <label class={classOf(!hasFolders)}>
        <ImagePlus />
        <span>Add photos</span>
        <input ref={photos} type="file" class="visually-hidden" multiple onChange={takeFiles} />
      </label>
    </>
  );
  return look === 'menu' ? buttons : <div class="add-buttons">{buttons}</div>;
}
