import type { Photo } from '../../catalogue/photo.ts';
import { saveFile } from '../../jobs/save-file.ts';
import { library } from '../../library/library.ts';
import { originalName } from './export.ts';

export async function saveOriginal(photo: Photo): Promise<void> {
  const file = await library.original(photo);
  if (!file) throw new Error('The original is not at hand. Reconnect its folder to save it.');
  await saveFile(originalName(photo, file), file);
}
