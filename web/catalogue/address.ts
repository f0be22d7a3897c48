// The part of a query that a bookmark keeps: all but picks, refusals and examples.
import {
  emptyQuery,
  isZone,
  MAX_PALETTE_COLOURS,
  orders,
  type PaletteColour,
  partsOf,
  type Query,
  zones,
} from './query.ts';

const PALETTE_COLOUR = /^([0-9a-f]{6})-(\d{1,3}(?:\.\d+)?)(?:-(\w+))?$/i;

/** As "0b3d91-60" or "0b3d91-60-top": the share is in hundredths. */
const fieldOf = ({ colour, share, zone }: PaletteColour): string =>
  `${colour.slice(1)}-${Number((share * 100).toFixed(4))}${zone ? `-${zone}` : ''}`;

function paletteColourAt(field: string): PaletteColour[] {
  const [, hex, share, zone = ''] = PALETTE_COLOUR.exec(field) ?? [];
  if (!hex) return [];
  const colour = { colour: `#${hex.toLowerCase()}`, share: Math.min(1, Number(`${share}e-2`)) };
  return [isZone(zone) ? { ...colour, zone } : colour];
}

/** Each `label` starts a group of filters, and each `or` adds to it. */
export function fieldsOf(query: Query): URLSearchParams {
  const fields = new URLSearchParams();
  for (const group of query.filters) {
    for (const [at, label] of group.entries()) fields.append(at === 0 ? 'label' : 'or', label);
  }
  if (query.name) fields.set('name', query.name);
  if (query.withoutScreenshots) fields.set('screenshots', 'no');
  for (const step of query.steps)
    if (step.kind === 'sentence') fields.append(step.isDenied ? 'without' : 'words', step.text);
  for (const zone of zones)
    if (query.painting[zone]) fields.append('paint', `${zone}:${query.painting[zone]}`);
  for (const colour of query.palette) fields.append('colour', fieldOf(colour));
  if (query.order !== 'best') fields.set('order', query.order);
  return fields;
}

/** Fields that are not a query's are passed over. */
export function queryAt(fields: URLSearchParams): Query {
  const filters: string[][] = [];
  for (const [field, label] of fields) {
    if (field === 'label') filters.push([label]);
    if (field === 'or') filters.at(-1)?.push(label);
  }
  const paints = fields.getAll('paint').map(partsOf);
  const sentences = [...fields].filter(
    ([field, text]) => ['words', 'without'].includes(field) && text.trim(),
  );
  return {
    filters,
    name: fields.get('name') ?? '',
    withoutScreenshots: fields.get('screenshots') === 'no',
    steps: sentences.map(([field, text]) => ({
      kind: 'sentence',
      text,
      isDenied: field === 'without' || undefined,
    })),
    painting: Object.fromEntries(
      paints.filter(({ kind }) => isZone(kind)).map(({ kind, value }) => [kind, value]),
    ),
    palette: fields.getAll('colour').flatMap(paletteColourAt).slice(0, MAX_PALETTE_COLOURS),
    order: orders.find((order) => order === fields.get('order')) ?? emptyQuery.order,
  };
}

/** It follows the `#`, so that no server ever sees it. */
export const addressOf = (fields: URLSearchParams): string => `#${fields.toString().replaceAll('%3A', ':')}`;
