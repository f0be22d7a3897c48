import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { counted } from '../../base/wording.ts';
import type { PhotoId } from '../../catalogue/photo.ts';
import { library } from '../../library/library.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { reportFailure } from '../../ui/notice.tsx';
import { Cover } from './cover.tsx';
import { albumNamed, NameField, tidyName } from './name-field.tsx';
import './albums.css';

/** Adds photos to an album that is chosen or named. Typing narrows the list. */
export function AlbumDialog({ ids, onClose }: { ids: PhotoId[]; onClose(): void }): JSX.Element {
  const [typed, setTyped] = useState('');
  const isDone = useRef(false);
  const name = tidyName(typed);
  const albums = library.albums.value.filter((album) =>
    album.name.toLowerCase().includes(name.toLowerCase()),
  );
  const namesake = albumNamed(name);

  const addTo = (album?: { id: string }) => {
    if (isDone.current) return;
    isDone.current = true;
    (album ? library.addToAlbum(album.id, ids) : library.createAlbum(name, ids)).catch(reportFailure);
    onClose();
  };
  const submit = (event: Event) => {
    event.preventDefault();
    if (name) addTo(namesake);
  };
  return (
    <Dialog title={`Add ${counted(ids.length)} to an album`} onClose={onClose}>
      <div class="stack">
        <form class="row" onSubmit={submit}>
          <NameField value={typed} onInput={setTyped} />
          <button type="submit" class="button primary" disabled={!name}>
            {namesake ? 'Add to album' : 'Create album'}
          </button>
        </form>
        {albums.length > 0 && (
          <ul class="album-choices">
            {albums.map((album) => (
              <li key={album.id}>
                <button type="button" onClick={() => addTo(album)}>
                  <Cover album={album} small />
                  <bdi>{album.name}</bdi>
                  <span class="quiet">{counted(album.count)}</span>
                </button>
              </li>
            ))}
          </ul>
        )}
      </div>
    </Dialog>
  );
}
