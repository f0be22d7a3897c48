import Supercluster from 'supercluster';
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
  /** The town, region or country that holds all its photos that have one; empty if none does. */
  town?: string;
  /** Their numbers. */
  spots(): number[];
}

type Totals = Pick<Cluster, 'count' | 'first' | 'town'>;

/** The levels that two towns share. */
export function commonTown(a?: string, b?: string): string | undefined {
  if (a === undefined || b === undefined || a === b) return a ?? b;
  const [levels, others] = [a.split('/'), b.split('/')];
  const differing = levels.findIndex((level, depth) => level !== others[depth]);
  return levels.slice(0, differing < 0 ? undefined : differing).join('/');
}

/** Gives the clusters at a zoom, where each step doubles the scale. */
export function clustersOf(spots: Spot[]): (zoom: number) => Cluster[] {
  const index = new Supercluster<Totals & { spot: number }, Totals>({
    radius: MARKER_ROOM,
    // It knows no zoom under 0, so its own count from the least.
    extent: WORLD * 2 ** MIN_ZOOM,
    maxZoom: MAX_ZOOM - MIN_ZOOM,
    map: ({ count, first, town }) => ({ count, first, town }),
    reduce(totals, { count, first, town }) {
      totals.count += count;
      totals.first = Math.min(totals.first, first);
      totals.town = commonTown(totals.town, town);
    },
  }).load(
    spots.map(({ position: [latitude, longitude], ...totals }, spot) => ({
      type: 'Feature',
      properties: { ...totals, spot },
      geometry: { type: 'Point', coordinates: [longitude, latitude] },
    })),
  );
  return (zoom) =>
    index.getClusters([-180, -90, 180, 90], zoom - MIN_ZOOM).map(({ geometry, properties }) => {
      const [longitude = 0, latitude = 0] = geometry.coordinates;
      const { count, first, town } = properties;
      const spots = () =>
        'cluster_id' in properties
          ? index
              .getLeaves(properties.cluster_id, Number.POSITIVE_INFINITY)
              .map((leaf) => leaf.properties.spot)
          : [properties.spot];
      return { key: `${first} ${count}`, point: pointOf([latitude, longitude]), count, first, town, spots };
    });
}
