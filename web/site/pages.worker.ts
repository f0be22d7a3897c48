import { expose, proxy } from 'comlink';
import loadPublish from '#wasm/publish';
import { Catalogue } from '../catalogue/catalogue.ts';
import { galleryData } from './gallery-data.ts';
import { plainPages } from './plain-pages.ts';
import type { Draft } from './site.ts';

async function open(draft: Draft) {
  const catalogue = await Catalogue.create();
  return proxy(
    draft.kind === 'plain'
      ? plainPages(draft, catalogue, await loadPublish())
      : galleryData(draft, catalogue),
  );
}

export type Open = typeof open;
expose(open);
