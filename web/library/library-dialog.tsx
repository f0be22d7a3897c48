import type { JSX } from 'preact';
import type { Importer } from '../import/importer.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Albums } from './dialog/albums.tsx';
import { Folders } from './dialog/folders.tsx';
import { KeyRule } from './dialog/key-rule.tsx';
import { Storage } from './dialog/storage.tsx';
import { TaskLine } from './dialog/task.tsx';
import './dialog/library.css';

interface LibraryDialogProps {
  importer: Importer;
  onClose(): void;
  /** Called in place of `onClose` when an album has become the selection. */
  onOpenAlbum?(): void;
}

export function LibraryDialog({ importer, onClose, onOpenAlbum = onClose }: LibraryDialogProps): JSX.Element {
  return (
    <Dialog title="Library" actions={<TaskLine />} onClose={onClose}>
      <div class="library">
        <Folders importer={importer} />
        <Albums onOpen={onOpenAlbum} />
        <Storage importer={importer} />
        <KeyRule />
        <p>
          <a href="./licences.txt" target="_blank" rel="noopener">
            Third-party licences
          </a>
        </p>
      </div>
    </Dialog>
  );
}
