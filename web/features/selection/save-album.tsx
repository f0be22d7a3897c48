import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useId } from 'preact/hooks';
import { counted } from '../../base/wording.ts';
import type { PhotoId } from '../../catalogue/photo.ts';
import { albums, service } from '../../library/connection.ts';
import { messageOf } from '../../ui/notice.tsx';

const MAX_NAME_LENGTH = 100;

/** Keeps these photos under a name. An album that has the name already gains them. */
export function SaveAlbum({ ids }: { ids: Iterable<PhotoId> }): JSX.Element {
  const typed = useSignal('');
  const outcome = useSignal('');
  const listId = useId();
  const name = typed.value.trim().normalize();
  const find = () => albums.value.find((album) => album.name === name);
  const save = async (event: Event) => {
    event.preventDefault();
    try {
      await service.addToAlbum(name, [...ids]);
      outcome.value = `“${name}” has ${counted(find()?.photos.length ?? 0)}. Albums are under Library.`;
      typed.value = '';
    } catch (error) {
      outcome.value = messageOf(error);
    }
  };
  return (
    <form class="row" onSubmit={save}>
      <input
        class="field"
        aria-label="Album name"
        placeholder="Album name"
        list={listId}
        maxLength={MAX_NAME_LENGTH}
        value={typed.value}
        onInput={({ currentTarget }) => {
          typed.value = currentTarget.value;
        }}
      />
      <datalist id={listId}>
        {albums.value.map((album) => (
          <option key={album.name} value={album.name} />
        ))}
      </datalist>
      <button type="submit" class="button" disabled={!name}>
        {find() ? 'Add to album' : 'Save as album'}
      </button>
      <span class="quiet" aria-live="polite">
        {outcome}
      </span>
    </form>
  );
}
