// What can be done with the selected photos.
import {
  Album,
  CalendarCog,
  CircleMinus,
  FileArchive,
  FileDown,
  FileText,
  Heart,
  Image,
  type LucideIcon,
  Pencil,
  RotateCcw,
  RotateCw,
  Share2,
  Trash2,
  UserRoundPlus,
} from 'lucide-preact';
import type { PhotoId } from '../../catalogue/photo.ts';
import { albumOf } from '../../catalogue/query.ts';
import { service } from '../../library/connection.ts';
import { library } from '../../library/library.ts';
import { reportFailure } from '../../ui/notice.tsx';
import type { Walk } from '../../walk/walk.ts';

export interface Action {
  name: string;
  Icon: LucideIcon;
  key: string;
  run(): Promise<void>;
}

const { selection, hearts } = library;
const saving = () => import('./saving.ts');

const action = (name: string, Icon: LucideIcon, key: string, act: (ids: PhotoId[]) => unknown): Action => ({
  name,
  Icon,
  key,
  run: async () => {
    try {
      if (selection.size.peek() > 0) await act(selection.ids());
    } catch (error) {
      reportFailure(error);
    }
  },
});

async function takeOut(album: string, ids: PhotoId[]): Promise<void> {
  const members = new Set(await service.albumPhotos(album));
  const taken = ids.filter((id) => members.has(id));
  await library.takeOutOfAlbum(album, taken);
  selection.delete(taken);
}

export function selectionActions({
  query,
  ownership,
}: Walk): Record<'main' | 'correcting' | 'inAlbum' | 'saving', Action[]> & { remove: Action } {
  const album = albumOf(query.value);
  const inAlbum = album
    ? [
        action('Take out of the album', CircleMinus, 'Backspace', (ids) => takeOut(album, ids)),
        action('Use as the album’s cover', Image, 'v', ([id]) => library.setAlbumCover(album, id as PhotoId)),
      ]
    : [];
  return {
    main: [
      action('Add to album', Album, 'a', (ids) => ownership?.addToAlbum(ids)),
      action('Favourite', Heart, 'H', (ids) => library.setHearts(ids, !ids.every((id) => hearts.has(id)))),
      action('Share', Share2, 'U', () => ownership?.share('selection')),
      action('Change dates', CalendarCog, 'd', (ids) => ownership?.editDates(ids, true)),
    ],
    correcting: [
      action('Edit details', Pencil, 'K', (ids) => ownership?.editDetails(ids, true)),
      ...(ownership?.people.isOn.value
        ? [action('Add a person', UserRoundPlus, 'N', ownership.people.add)]
        : []),
      action('Turn left', RotateCcw, 'Q', (ids) => ownership?.correct(ids, { quarters: 3 })),
      action('Turn right', RotateCw, 'R', (ids) => ownership?.correct(ids, { quarters: 1 })),
    ],
    inAlbum: selection.size.value === 1 ? inAlbum : inAlbum.slice(0, 1),
    saving: [
      action('Save as ZIP', FileArchive, 'Z', async (ids) => (await saving()).saveZip(ids, query.peek())),
      action('Save list of paths', FileText, 'L', async (ids) =>
        (await saving()).savePaths(ids, query.peek()),
      ),
      action('Save as ZIP without folders', FileArchive, 'F', async (ids) =>
        (await saving()).saveZip(ids, query.peek(), { isFlat: true }),
      ),
      action('Export as XMP', FileDown, 'X', async (ids) => (await saving()).saveSidecars(ids)),
    ],
    remove: action('Remove from library', Trash2, 'Delete', library.remove),
  };
}
