import type { JSX } from 'preact';
import { Dialog } from '../../ui/dialog.tsx';
import { Folders } from '../adding/folders.tsx';
import type { Importer } from '../adding/importer.ts';
import { Albums } from './albums.tsx';
import { KeyRule } from './key-rule.tsx';
import { Storage } from './storage.tsx';
import { TaskLine } from './task.tsx';
import './library.css';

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
