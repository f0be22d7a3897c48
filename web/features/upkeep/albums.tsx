import { Bookmark, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { counted } from '../../base/wording.ts';
import { albums, selection, service } from '../../library/connection.ts';
import type { Album } from '../../store/database.ts';
import { runTask } from './task.tsx';

function deleteAlbum({ name, photos }: Album): Promise<void> {
  const run = () => runTask('Undoing', async () => void (await service.addToAlbum(name, photos)));
  return runTask('Deleting', async () => {
    await service.deleteAlbum(name);
    return {
      text: `Deleted the album “${name}”. Its photos stay in the library.`,
      action: { name: 'Undo', run },
    };
  });
}

export function Albums({ onOpen }: { onOpen(): void }): JSX.Element {
  const open = ({ photos }: Album) => {
    selection.value = new Set(photos);
    onOpen();
  };
  return (
    <section class="stack">
      <h3>Albums</h3>
      {albums.value.length === 0 && (
        <p class="quiet">Select some photos, then save the selection as an album.</p>
      )}
      {albums.value.length > 0 && (
        <ul class="library-list">
          {albums.value.map((album) => (
            <li key={album.name} class="library-item">
              <span class="library-indent">
                <Bookmark />
              </span>
              <div class="library-name">
                <bdi>{album.name}</bdi>
                <span class="quiet">{counted(album.photos.length)}</span>
              </div>
              <button
                type="button"
                class="button"
                aria-label={`Open ${album.name}`}
                title="Make it the selection"
                disabled={album.photos.length === 0}
                onClick={() => open(album)}
              >
                Open
              </button>
              <button
                type="button"
                class="button plain"
                aria-label={`Delete ${album.name}`}
                title="Delete the album"
                onClick={() => deleteAlbum(album)}
              >
                <Trash2 />
              </button>
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
