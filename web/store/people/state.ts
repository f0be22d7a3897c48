// Whether People is on, and whether its labels are up to date.
import * as v from 'valibot';
import { FACES, PORTRAITS } from '../../catalogue/people.ts';
import { type Mirror, PARTS } from '../mirror.ts';
import { REMOVALS } from '../schema.ts';
import { defineTable } from '../tables.ts';
import { SAID_OF_PEOPLE } from './tables.ts';

/**
 * `choice` is "on" or "off". `basis` is the library's revision when `SEEN` was last brought up to date, and
 * `files` a checksum of the names that files then gave.
 */
export const PEOPLE_STATE = defineTable('peopleState', v.union([v.string(), v.number()]));

/** Where the user has made no choice, a restored backup that holds faces makes it. */
export function isPeopleOn(mirror: Mirror): boolean {
  const choice = mirror.table(PEOPLE_STATE).rows.get('choice');
  return choice ? choice === 'on' : mirror.parts(FACES.name).size > 0;
}

export const latestOf = (mirror: Mirror, name: string): number =>
  Math.max(0, ...Array.from(mirror.parts(name).values(), ({ revision }) => revision));

/** The last revisions that changed what people's labels follow from. Of `photos`, few changes matter. */
export const latestChanges = (mirror: Mirror): Record<'faces' | 'work' | 'photos', number> => ({
  faces: Math.max(latestOf(mirror, FACES.name), latestOf(mirror, PORTRAITS.name)),
  work: Math.max(0, ...mirror.table(SAID_OF_PEOPLE).revisions, ...mirror.table(REMOVALS).revisions),
  photos: latestOf(mirror, PARTS.photos),
});

export const basisOf = (mirror: Mirror): number => Number(mirror.table(PEOPLE_STATE).rows.get('basis') ?? 0);

/** Whether any of that is newer than the labels. It loads nothing. */
export function arePeopleStale(mirror: Mirror): boolean {
  const { faces, work, photos } = latestChanges(mirror);
  return (isPeopleOn(mirror) ? Math.max(faces, work, photos) : faces) > basisOf(mirror);
}
