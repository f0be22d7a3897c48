import { expose, proxy } from 'comlink';
import { Browsing } from '../catalogue/browsing.ts';
import { Catalogue } from '../catalogue/catalogue.ts';
import { Search } from '../catalogue/search/search.ts';
import { decodeIndex, openIndex } from '../site/gallery-format.ts';

const compiling = Catalogue.create();
let order: string[] = [];

async function open(file: Blob) {
  const [catalogue, index] = await Promise.all([compiling, decodeIndex(file)]);
  openIndex(index, catalogue);
  order = index.photos.map(({ id }) => id);
  const browsing = new Browsing(catalogue);
  const search = new Search(browsing, { locale: navigator.language, readsSentences: false });
  return proxy(
    Object.assign(browsing, { suggest: search.suggest.bind(search), enter: search.enter.bind(search) }),
  );
}

const calls = { open, albumOrder: () => order };

export type GalleryCalls = typeof calls;
expose(calls);
