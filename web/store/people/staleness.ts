import { FACES, PORTRAITS } from '../../catalogue/people.ts';
import { type Mirror, PARTS } from '../mirror.ts';
import { REMOVALS } from '../schema.ts';
import { isPeopleOn, PEOPLE_STATE, SAID_OF_PEOPLE } from './tables.ts';

/** Whether anything that people's labels follow from has changed since they were made. It loads nothing. */
export function arePeopleStale(mirror: Mirror): boolean {
  const basis = Number(mirror.table(PEOPLE_STATE).rows.get('basis') ?? 0);
  const isNewer = (name: string) => [...mirror.parts(name).values()].some(({ revision }) => revision > basis);
  if (isNewer(FACES.name) || isNewer(PORTRAITS.name)) return true;
  const revisions = [mirror.table(SAID_OF_PEOPLE), mirror.table(REMOVALS)].flatMap((it) => it.revisions);
  return isPeopleOn(mirror) && (isNewer(PARTS.photos) || revisions.some((revision) => revision > basis));
}
