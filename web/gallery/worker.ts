import { expose, proxy } from 'comlink';
import { Browsing } from '../catalogue/browsing.ts';
import { Catalogue } from '../catalogue/catalogue.ts';
import { decodeIndex } from '../site/gallery-format.ts';

const compiling = Catalogue.create();

async function open(index: Blob) {
  const [catalogue, photos] = await Promise.all([compiling, decodeIndex(index)]);
  catalogue.add(photos);
  return proxy(new Browsing(catalogue));
}

export type Open = typeof open;
expose(open);
