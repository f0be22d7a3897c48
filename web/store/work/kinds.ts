// All own work. A table that is listed here has a history, and so is merged, backed up and saved.

import * as v from 'valibot';
import { SAID_OF_PEOPLE } from '../people/tables.ts';
import {
  ADDED_SUBJECTS,
  CAPTIONS,
  CORRECTED_DATES,
  KEYWORDS,
  RATINGS,
  TAKEN_OFF,
  TOWNS,
  TURNS,
} from '../schema.ts';
import { defineTable } from '../tables.ts';
import { type Kind, listed, paired, single } from './kind.ts';
import { albums } from './kinds/albums.ts';
import { leftOut } from './kinds/left-out.ts';
import { removals } from './kinds/removals.ts';
import { sites } from './kinds/sites.ts';
import { stacks } from './kinds/stacks.ts';

/** By the id of an album or site that turned out to be another: that one's id. */
export const JOINS = defineTable('joins', v.string());

export const joins: Kind<string> = {
  ...single(JOINS, ''),
  isValid: (_, field, value) => field === '' && typeof value === 'string',
};

/** Removals come first, since they decide which photos the rest may speak of. */
export const KINDS: Kind[] = [
  removals,
  joins,
  albums,
  sites,
  leftOut,
  stacks,
  single(CORRECTED_DATES, 'date'),
  single(TURNS, 'turn'),
  single(RATINGS, 'stars'),
  single(CAPTIONS, 'caption'),
  single(TOWNS, 'town'),
  paired(KEYWORDS, 'keywords'),
  paired(SAID_OF_PEOPLE, 'people'),
  listed(TAKEN_OFF, 'subjects'),
  listed(ADDED_SUBJECTS, 'subjects'),
];
