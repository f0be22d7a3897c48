import { type Place, topPlace } from './place.ts';

/** The part of a place that a bookmark keeps. It follows the `#`, so that no server ever sees it. */
export function addressOf({ labels, order, search, around }: Place): string {
  const fields = new URLSearchParams(labels.map((label) => ['label', label]));
  if (order !== 'look') fields.set('order', order);
  if (search) fields.set('name', search);
  if (around) fields.set('around', around);
  return `#${fields.toString().replaceAll('%3A', ':')}`;
}

export function placeAt(address: string): Place {
  const fields = new URLSearchParams(address.slice(1));
  const labels = fields.getAll('label');
  const order = fields.get('order');
  return {
    ...topPlace,
    labels,
    chosen: labels,
    order: order === 'newest' || order === 'oldest' ? order : 'look',
    search: fields.get('name') ?? '',
    around: fields.get('around') ?? undefined,
  };
}
