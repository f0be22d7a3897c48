// Each untick is a piece of its own, and a tick takes back only those that its device has heard of.
// So no merge puts a photo into a site that some device has unticked, whatever the clocks say.
import * as v from 'valibot';
import { type SavedSite, SITES } from '../../schema.ts';
import { isLasting } from '../../sites.ts';
import { isId, type Kind } from '../kind.ts';
import { EXISTS, fieldsAfter, type Values } from '../pieces.ts';
import { byRank, cutList, highestRank, isOfList, listIn } from './ordered.ts';

type Site = Omit<SavedSite, 'id'>;

/** "untick ID MARK", where the mark tells two unticks of one photo apart. */
const UNTICK = /^untick ([0-9a-f]{32}) \w+$/;
const untickedBy = (field: string): string | undefined => UNTICK.exec(field)?.[1];

export function siteIn(values: Values): Site {
  const unticks = [...values].filter(([field]) => untickedBy(field)).sort(byRank);
  const despite = fieldsAfter(values, 'despite');
  return {
    title: (values.get('title') as string | undefined) ?? '',
    photos: listIn(values),
    unticked: [...new Set(unticks.map(([field]) => untickedBy(field) as string))],
    ...(despite.length > 0 && { despite: Object.fromEntries(despite) as Site['despite'] }),
    options: Object.fromEntries(fieldsAfter(values, 'option')) as Site['options'],
  };
}

export const sites: Kind<Site> = {
  name: 'sites',
  table: SITES,
  isWide: true,
  cut(site, cutting) {
    const { known, isOld } = cutting;
    if (!site) return new Map([...known].filter(([field]) => field !== EXISTS));
    const values = cutList(site.photos, cutting).set(EXISTS, true);
    if (site.title) values.set('title', site.title);
    for (const [name, value] of Object.entries(site.options)) values.set(`option ${name}`, value);
    for (const [id, holds] of Object.entries(site.despite ?? {})) values.set(`despite ${id}`, holds);

    const [shown, unticked] = [new Set(site.photos), new Set(site.unticked)];
    const fresh = new Set(unticked);
    for (const [field, rank] of known) {
      const id = untickedBy(field);
      if (!id || (shown.has(id) && !unticked.has(id))) continue;
      values.set(field, rank);
      fresh.delete(id);
    }
    const mark = isOld ? '0' : crypto.randomUUID().slice(0, 8);
    let rank = highestRank(values);
    for (const id of fresh) values.set(`untick ${id} ${mark}`, ++rank);
    return values;
  },
  put(draft, id, values) {
    if (values.has(EXISTS)) draft.table(SITES).set(id, siteIn(values));
    else draft.table(SITES).delete(id);
  },
  isValid(_, field, value) {
    if (field === 'title') return typeof value === 'string';
    if (field.startsWith('option ')) return typeof value !== 'object';
    if (field.startsWith('despite '))
      return isId(field.slice('despite '.length)) && v.is(v.array(v.string()), value);
    return field === EXISTS || (untickedBy(field) ? Number.isSafeInteger(value) : isOfList(field, value));
  },
  isRefusal: (field) => UNTICK.test(field),
  twinKey: (_, values) =>
    isLasting(values.get('option offer')) ? String(values.get('option offer')) : undefined,
};
