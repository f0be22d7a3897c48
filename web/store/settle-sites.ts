import { albumOf } from '../catalogue/query.ts';
import type { Draft } from './draft.ts';
import { ALBUMS, SITES } from './schema.ts';
import { albumOfOffer, queryOfOffer } from './sites.ts';
import type { View } from './view.ts';

/**
 * Ends every write. A photo that leaves an album leaves the album's site, or it would be back there once the
 * album is gone. And what was overruled for a photo lasts only while it is ticked.
 */
export function settleSites(draft: Draft, before: View): void {
  for (const [id, site] of draft.table(SITES).entries()) {
    const page = queryOfOffer(site.options.offer);
    const albumId = (page ? albumOf(page) : albumOfOffer(site.options.offer)) ?? '';
    const [old, album] = [before, draft].map((view) => view.table(ALBUMS).get(albumId));
    if (album === old && site === before.table(SITES).get(id)) continue;
    const [members, refused] = [new Set((album ?? old ?? site).photos), new Set(site.unticked)];
    // The site of a page within the album may have been given photos from elsewhere.
    const former = new Set(page ? old?.photos : site.photos);
    const photos = site.photos.filter((photo) => members.has(photo) || !former.has(photo));
    const ticked = new Set(photos.filter((photo) => !refused.has(photo)));
    const overruled = Object.entries(site.despite ?? {});
    const despite = overruled.filter(([photo]) => ticked.has(photo));
    if (photos.length < site.photos.length || despite.length < overruled.length)
      draft.table(SITES).set(id, { ...site, photos, despite: Object.fromEntries(despite) });
  }
}
