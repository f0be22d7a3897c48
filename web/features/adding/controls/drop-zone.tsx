import { useSignal } from '@preact/signals';
import { ImagePlus, ScanSearch } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';

import { addOrRestore } from '../importer.ts';
import { type OnBackup, sourcesOfDrop } from '../sources.ts';

interface DropZoneProps {
  onBackup: OnBackup;
  /** Takes a picture to search by, which is not added to the library. */
  onExample?(file: File): void;
}

const TAKES_FILES = '[data-takes-files]';

const isWithin = ({ target }: Event, selector: string): boolean =>
  target instanceof Element && target.closest(selector) !== null;

const isForOthers = (event: Event): boolean =>
  isWithin(event, TAKES_FILES) ||
  document.querySelector(`dialog[open] ${TAKES_FILES}, dialog[open]${TAKES_FILES}`) !== null;

/** Takes files that are dropped or pasted anywhere in the window. */
export function DropZone({ onBackup, onExample }: DropZoneProps): JSX.Element | null {
  const aim = useSignal<'library' | 'example' | undefined>(undefined);
  const isSingle = useSignal(false);
  const overlay = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const listening = new AbortController();
    const on = <Type extends keyof WindowEventMap>(type: Type, act: (event: WindowEventMap[Type]) => void) =>
      addEventListener(type, act, { signal: listening.signal });
    const add = (transfer: DataTransfer) => addOrRestore(sourcesOfDrop(transfer), onBackup);
    // Dragging a tile offers its thumbnail as a file, which must not become a photo of its own.
    let fromThisPage = false;
    let entered: EventTarget | null = null;
    const aimOf = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes('Files')) return undefined;
      // Left to itself, the browser would leave the app and show the file.
      event.preventDefault();
      if (fromThisPage || isForOthers(event)) return undefined;
      return isWithin(event, '.drop-example') ? 'example' : 'library';
    };
    const hover = (event: DragEvent) => {
      entered = event.target;
      aim.value = aimOf(event);
      isSingle.value = (event.dataTransfer?.items.length ?? 0) <= 1;
    };
    on('dragstart', (event) => {
      fromThisPage = !event.defaultPrevented;
    });
    // The pointer sends no events during a drag, so one means that the drag is over, however it ended.
    for (const type of ['dragend', 'pointermove'] as const)
      on(type, () => {
        fromThisPage = false;
        aim.value = undefined;
      });
    on('dragenter', hover);
    on('dragover', hover);
    on('dragleave', ({ target }) => {
      if (target === entered) aim.value = undefined;
    });
    on('drop', (event) => {
      const chosen = aimOf(event);
      const file = event.dataTransfer?.files[0];
      aim.value = undefined;
      if (chosen === 'example' && file) onExample?.(file);
      else if (chosen && event.dataTransfer) add(event.dataTransfer);
    });
    on('paste', (event) => {
      if (!event.clipboardData?.files.length || isForOthers(event)) return;
      // Copied text often comes with a picture of itself.
      if (isWithin(event, 'input:read-write, textarea') && event.clipboardData.getData('text/plain')) return;
      event.preventDefault();
      const [first] = event.clipboardData.files;
      if (first && onExample && isWithin(event, '[type=search]')) onExample(first);
      else add(event.clipboardData);
    });
    return () => listening.abort();
  }, [onBackup, onExample]);

  const shown = aim.value !== undefined;
  // A popover lies above any open dialog.
  useLayoutEffect(() => overlay.current?.showPopover(), [shown]);
  if (!shown) return null;
  return (
    <div ref={overlay} class="drop-overlay" popover="manual" data-aim={aim.value} aria-hidden="true">
      <div class="drop-library">
        <ImagePlus />
        <strong>Drop to add to your library</strong>
        <span class="quiet">Photos, folders, ZIP archives or a backup. They stay on this device.</span>
      </div>
      {onExample && isSingle.value && (
        <div class="drop-example">
          <ScanSearch />
          <strong>Find photos like this one</strong>
          <span class="quiet">It is not added.</span>
        </div>
      )}
    </div>
  );
}
