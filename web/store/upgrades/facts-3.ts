// Photos whose facts are of version 3 or earlier: before captions, people, offsets and borders.
import * as v from 'valibot';
import { FACTS_VERSION, type Photo } from '../../catalogue/photo.ts';
import { sidecarsAt } from '../../media/sidecars/sidecar-facts.ts';
import { defineTable } from '../tables.ts';

/**
 * The `FACTS_VERSION` that every photo's `towns` are of, and that all its other `facts` are. It spares each
 * opening a look at all photos. No backup holds it.
 */
export const RENEWED = defineTable('renewed', v.number());

/** From this version on, all that a later one adds can be read without decoding the picture. */
const FIRST_WITH_TODAYS_PICTURE = 3;
const FIRST_WITH_HISTORY = 4;

export const needsDecoding = ({ factsVersion = 1 }: Photo): boolean =>
  factsVersion < FIRST_WITH_TODAYS_PICTURE;

export const awaitsFacts = ({ factsVersion = 1 }: Photo): boolean => factsVersion < FACTS_VERSION;

/** Apple's favourites got their hearts then too. If the user took one away, no history says so. */
export const hadItsHeart = ({ hadHeart, factsVersion = 1, locations }: Photo): boolean =>
  hadHeart ??
  (factsVersion < FIRST_WITH_HISTORY &&
    locations.flatMap(sidecarsAt).some(({ kind, isFavourite }) => kind === 'apple' && isFavourite));
