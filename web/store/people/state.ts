// Whether People is on, and whether its labels are up to date.
import * as v from 'valibot';
import { FACES, PORTRAITS } from '../../catalogue/people.ts';
import { type Mirror, PARTS } from '../mirror.ts';
import { REMOVALS } from '../schema.ts';
import { defineTable } from '../tables.ts';
import { SAID_OF_PEOPLE } from './tables.ts';

/** `choice` is "on" or "off". `basis` is the library's revision when `SEEN` was last brought up to date. */
export const PEOPLE_STATE = defineTable('peopleState', v.union([v.string(), v.number()]));

/** Where the user has made no choice, a restored backup that holds faces makes it. */
export function isPeopleOn(mirror: Mirror): boolean {
  const choice = mirror.table(PEOPLE_STATE).rows.get('choice');
  return choice ? choice === 'on' : mirror.parts(FACES.name).size > 0;
}

/** Whether anything that people's labels follow from has changed since they were made. It loads nothing. */
export function arePeopleStale(mirror: Mirror): boolean {
  const basis = Number(mirror.table(PEOPLE_STATE).rows.get('basis') ?? 0);
  const isNewer = (name: string) => [...mirror.parts(name).values()].some(({ revision }) => revision > basis);
  if (isNewer(FACES.name) || isNewer(PORTRAITS.name)) return true;
  const revisions = [mirror.table(SAID_OF_PEOPLE), mirror.table(REMOVALS)].flatMap((it) => it.revisions);
  return isPeopleOn(mirror) && (isNewer(PARTS.photos) || revisions.some((revision) => revision > basis));
}
