import { useSignal } from '@preact/signals';
import { ImageUp } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { messageOf } from '../../../base/errors.ts';
import { Dialog } from '../../../ui/dialog.tsx';
import { useWalk } from '../../../walk/walk.ts';

export function ExampleDialog({ onClose }: { onClose(): void }): JSX.Element {
  const walk = useWalk();
  const problem = useSignal('');
  const take = (files?: FileList | null) => {
    if (!files?.[0]) return;
    walk.findLike(files[0]).then(onClose, (error) => {
      problem.value = messageOf(error);
    });
  };
  useLayoutEffect(() => {
    const listening = new AbortController();
    addEventListener('paste', ({ clipboardData }) => take(clipboardData?.files), listening);
    addEventListener('drop', ({ dataTransfer }) => take(dataTransfer?.files), listening);
    return () => listening.abort();
  }, []);
  return (
    <Dialog title="Find by example" onClose={onClose}>
      <div class="example-target stack" data-takes-files>
        <ImageUp />
        <p>
          Drop or paste a picture to see the photos that look like it.
          <br />
          <span class="quiet">It is not added to your library.</span>
        </p>
        <label class="button primary">
          Choose an example
          <input
            type="file"
            class="visually-hidden"
            onChange={({ currentTarget }) => take(currentTarget.files)}
          />
        </label>
        <p class="error" role="alert">
          {problem}
        </p>
      </div>
    </Dialog>
  );
}
