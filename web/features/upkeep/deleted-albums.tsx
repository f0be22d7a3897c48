import { Album } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../base/wording.ts';
import { service } from '../../library/connection.ts';
import type { DeletedAlbum } from '../../store/album-summaries.ts';
import { Thumbnail } from '../../ui/grid/thumbnail.tsx';
import { Confirmation, onSingleClick } from './confirmation.tsx';
import { runTask } from './task.ts';

const bringBack = ({ id, name }: DeletedAlbum) =>
  runTask({ name: 'Bringing back' }, async () => {
    await service.restoreAlbum(id);
    return `Brought back the album “${name}”.`;
  });

const removeForGood = ({ id, name }: DeletedAlbum) =>
  runTask({ name: 'Removing' }, async () => {
    await service.removeAlbumForGood(id);
    return `Removed the album “${name}” for good. Its photos stay in the library.`;
  });

export function DeletedAlbums({ albums }: { albums: DeletedAlbum[] }): JSX.Element {
  const [doomed, setDoomed] = useState<DeletedAlbum>();
  return (
    <section class="deleted-albums" aria-label="Deleted albums">
      <h3>Deleted albums</h3>
      <ul>
        {albums.map((album) => (
          <li key={album.id}>
            <span class="deleted-cover">
              {album.cover ? <Thumbnail tile={{ id: album.cover }} decorative small /> : <Album />}
            </span>
            <div>
              <bdi>{album.name}</bdi>
              <p class="quiet">
                {counted(album.count)} · {counted(album.daysLeft, 'day')} left
              </p>
            </div>
            <div class="row">
              <button
                type="button"
                class="button plain error"
                aria-label={`Remove for good: ${album.name}`}
                onClick={onSingleClick(() => setDoomed(album))}
              >
                Remove for good…
              </button>
              <button
                type="button"
                class="button"
                aria-label={`Bring back ${album.name}`}
                onClick={onSingleClick(() => bringBack(album))}
              >
                Bring back
              </button>
            </div>
          </li>
        ))}
      </ul>
      {doomed && (
        <Confirmation
          title={`Remove the album “${doomed.name}” for good?`}
          yes="Yes, remove for good"
          no="Not yet"
          onConfirm={() => removeForGood(doomed)}
          onClose={() => setDoomed(undefined)}
        >
          This can’t be undone. Its photos stay in the library.
        </Confirmation>
      )}
    </section>
  );
}
