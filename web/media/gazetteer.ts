// GeoNames' towns of over 1,000 people, as scripts/toolchain/towns.ts packs them.
import { fromBase64 } from '@exodus/bytes/base64.js';
import { around } from 'geokdbush';
import KDBush from 'kdbush';
import * as packed from '#data/towns';
import { phraseOf } from '../catalogue/search/folding.ts';

/** A photo is of the nearest town within the first distance, and of its region alone within the second. */
const REACH_KM = { town: 40, region: 150 };

const index = KDBush.from(fromBase64(packed.index).slice().buffer);
const names = packed.names.split('\n');
const regions = packed.regions.flatMap(([path, townCount]) => Array<string>(townCount).fill(path));

/** As "Portugal/Faro/Lagos", or "Australia/Queensland" far from any town. Undefined at sea. */
export function townAt([latitude, longitude]: readonly [number, number]): string | undefined {
  const nearest = (km: number) => around(index, longitude, latitude, 1, km)[0];
  const town = nearest(REACH_KM.town);
  return town === undefined ? regions[nearest(REACH_KM.region) ?? -1] : `${regions[town]}/${names[town]}`;
}

export function townsCalled(typed: string, limit: number): string[] {
  const phrase = phraseOf(typed);
  const found = names.flatMap((name, at) => (phrase && phraseOf(name).startsWith(phrase) ? at : []));
  found.sort((a, b) => `${names[a]}`.length - `${names[b]}`.length);
  return found.slice(0, limit).map((at) => `${regions[at]}/${names[at]}`);
}
