import { FolderPlus, ImagePlus } from 'lucide-preact';
import type { JSX } from 'preact';
import { reportFailure } from '../../../ui/notice.tsx';
import type { Importer } from '../importer.ts';

interface AddButtonsProps {
  importer: Importer;
  /** Large and fully worded, for the first screen. */
  prominent?: boolean;
}

export function AddButtons({ importer, prominent }: AddButtonsProps): JSX.Element {
  const takeFiles = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    if (input.files?.length) void importer.importFiles(input.files);
    // Otherwise choosing the same files again would fire no event.
    input.value = '';
  };
  // This picker gives a handle, by which the library finds the originals on a later visit.
  const pickWithHandle = (event: Event) => {
    if (!('showDirectoryPicker' in window)) return;
    event.preventDefault();
    showDirectoryPicker({ id: 'photos', startIn: 'pictures' }).then(importer.importHandle, reportFailure);
  };
  const wording = prominent ? undefined : 'roomy';
  return (
    <div class={prominent ? 'add-buttons prominent' : 'add-buttons'}>
      <label class={prominent ? 'button primary' : 'button'}>
        <FolderPlus />
        <span class={wording}>Add a folder</span>
        <input
          type="file"
          class="visually-hidden"
          {...{ webkitdirectory: true }}
          onClick={pickWithHandle}
          onChange={takeFiles}
        />
      </label>
      <label class="button">
        <ImagePlus />
        <span class={wording}>Add photos</span>
        <input type="file" class="visually-hidden" multiple onChange={takeFiles} />
      </label>
    </div>
  );
}
