// What a photo lacks while its facts are those that an earlier release read. Only its files can mend that.
import * as v from 'valibot';
import { FACTS_VERSION, type Photo } from '../../catalogue/photo.ts';
import { isRaw } from '../../media/names.ts';
import { sidecarsAt } from '../../media/sidecars/sidecar-facts.ts';
import { defineTable } from '../tables.ts';

/**
 * The `FACTS_VERSION` that every photo's `towns` are of, and that all its other `facts` are. It spares each
 * opening a look at all photos. No backup holds it.
 */
export const RENEWED = defineTable('renewed', v.number());

/** Crops, brackets, the file's own turn and today's way of decoding. */
const FIRST_WITH_TODAYS_PICTURE = 3;
const FIRST_WITH_HISTORY = 4;

const versionOf = ({ factsVersion = 1 }: Photo): number => factsVersion;

export const awaitsFacts = (photo: Photo): boolean => versionOf(photo) < FACTS_VERSION;

export const isReadLater = (photo: Photo, other: Photo): boolean => versionOf(photo) > versionOf(other);

/** Otherwise all that it lacks can be read without decoding the picture. */
export const needsDecoding = (photo: Photo): boolean => versionOf(photo) < FIRST_WITH_TODAYS_PICTURE;

/**
 * Format 1 did not note that a date came from a sidecar. It kept no hash of a picture, and one hash for a RAW
 * file and its JPEG. It gave `DOUBTFUL_ROOT` to every folder that came without a handle.
 */
export const isSketchy = (photo: Photo): boolean => versionOf(photo) === 1;

export const mayLackHash = (photo: Photo): boolean => isSketchy(photo) && photo.locations.some(isRaw);

export const knowsItsOrientation = (photo: Photo): boolean => !needsDecoding(photo);

export const mayBeOfBracket = (photo: Photo): boolean => photo.camera !== undefined && needsDecoding(photo);

export const mayHaveUnreadCrop = (photo: Photo): boolean =>
  needsDecoding(photo) && photo.locations.flatMap(sidecarsAt).some(({ kind }) => kind === 'xmp');

/** Where the facts don't say, the name decides. */
export const mayHaveBorrowedPreview = (photo: Photo): boolean =>
  photo.hasBorrowedPreview ??
  (needsDecoding(photo) && photo.locations.some(({ path }) => /\.(heic|heif|hif)$/i.test(path)));

/** Apple's favourites got their hearts then too. If the user took one away, no history says so. */
export const hadItsHeart = (photo: Photo): boolean =>
  photo.hadHeart ??
  (versionOf(photo) < FIRST_WITH_HISTORY &&
    photo.locations.flatMap(sidecarsAt).some(({ kind, isFavourite }) => kind === 'apple' && isFavourite));

/** Releases that read no videos noted each as one that is not read, and without their version. */
export const isUntriedVideo = ({ kind, version }: { kind: string; version?: number }): boolean =>
  kind === 'video' && version === undefined;
