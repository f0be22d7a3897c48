// Natural Earth's countries in the Mercator projection, on a square of WORLD units.
import { geoMercator, geoPath } from 'd3-geo';
import { feature } from 'topojson-client';
import atlasUrl from 'world-atlas/countries-50m.json?url';
import type { Position } from '../../catalogue/photo.ts';

export const WORLD = 1024;
/** The projection stretches without end towards the poles. */
const LAST_LATITUDE = 85;

const projection = geoMercator()
  .scale(WORLD / (2 * Math.PI))
  .translate([WORLD / 2, WORLD / 2]);

export const pointOf = ([latitude, longitude]: Position): [number, number] =>
  projection([longitude, Math.max(-LAST_LATITUDE, Math.min(LAST_LATITUDE, latitude))]) as [number, number];

/** An SVG path for each country. */
export async function loadOutlines(): Promise<string[]> {
  const atlas = await (await fetch(atlasUrl)).json();
  const countries = feature(atlas, atlas.objects.countries) as unknown as GeoJSON.FeatureCollection;
  const path = geoPath(projection);
  return countries.features.map((country) => path(country) ?? '');
}
