import Supercluster from 'supercluster';
import { fileNameOf, folderOf, townNameOf, withoutDistrict } from '../../catalogue/photo.ts';
import type { Spot } from '../../catalogue/whereabouts.ts';
import { pointOf, WORLD } from './outlines.ts';

export const MIN_ZOOM = -2;
export const MAX_ZOOM = 9;
/** Markers keep this many pixels apart. */
const MARKER_ROOM = 56;

export interface Cluster {
  key: string;
  point: [number, number];
  count: number;
  /** The position of its first photo in the listing. */
  first: number;
  /** Empty where its photos are of several countries. */
  name: string;
  /** Their numbers. */
  spots(): number[];
}

interface Totals extends Pick<Cluster, 'count' | 'first'> {
  /** The town, region or country that holds all its photos that have one; empty if none does. */
  town?: string;
  /** The town of its largest spot, and that spot's count. */
  main?: string;
  most: number;
}

/** The levels that two towns share. */
export function commonTown(a?: string, b?: string): string | undefined {
  if (a === undefined || b === undefined || a === b) return a ?? b;
  const [levels, others] = [a.split('/'), b.split('/')];
  const differing = levels.findIndex((level, depth) => level !== others[depth]);
  return levels.slice(0, differing < 0 ? undefined : differing).join('/');
}

/** A marker has the name of the place that holds its photos, unless another marker lies there too. */
export function namesOf(markers: Pick<Totals, 'town' | 'main'>[]): string[] {
  const markersIn = new Map<string, number>();
  for (const { town = '' } of markers) {
    for (let path = town; path; path = folderOf(path)) markersIn.set(path, (markersIn.get(path) ?? 0) + 1);
  }
  return markers.map(({ town = '', main = town }) => {
    const place = withoutDistrict(town);
    if ((markersIn.get(place) ?? 0) < 2 || main === place) return fileNameOf(place);
    return withoutDistrict(main) === place ? fileNameOf(main) : `Around ${townNameOf(main)}`;
  });
}

/** Gives the clusters at a zoom, where each step doubles the scale. */
export function clustersOf(spots: Spot[]): (zoom: number) => Cluster[] {
  const index = new Supercluster<Totals & { spot: number }, Totals>({
    radius: MARKER_ROOM,
    // It knows no zoom under 0, so its own count from the least.
    extent: WORLD * 2 ** MIN_ZOOM,
    maxZoom: MAX_ZOOM - MIN_ZOOM,
    map: ({ count, first, town, main, most }) => ({ count, first, town, main, most }),
    reduce(totals, { count, first, town, main, most }) {
      if (main && (most > totals.most || !totals.main)) Object.assign(totals, { main, most });
      totals.count += count;
      totals.first = Math.min(totals.first, first);
      totals.town = commonTown(totals.town, town);
    },
  }).load(
    spots.map(({ position: [latitude, longitude], ...totals }, spot) => ({
      type: 'Feature',
      properties: { ...totals, main: totals.town, most: totals.count, spot },
      geometry: { type: 'Point', coordinates: [longitude, latitude] },
    })),
  );
  return (zoom) => {
    const markers = index.getClusters([-180, -90, 180, 90], zoom - MIN_ZOOM);
    const names = namesOf(markers.map(({ properties }) => properties));
    return markers.map(({ geometry, properties }, at) => {
      const [longitude = 0, latitude = 0] = geometry.coordinates;
      const { count, first } = properties;
      const name = names[at] ?? '';
      const spots = () =>
        'cluster_id' in properties
          ? index
              .getLeaves(properties.cluster_id, Number.POSITIVE_INFINITY)
              .map((leaf) => leaf.properties.spot)
          : [properties.spot];
      return { key: `${first} ${count}`, point: pointOf([latitude, longitude]), count, first, name, spots };
    });
  };
}
