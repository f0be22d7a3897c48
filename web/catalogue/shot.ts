// What the core needs to know of a photo, besides its pixels, to stack it.
import type { ShotFacts } from '#wasm/catalogue';
import type { Photo } from './photo.ts';

/** A date without a time of day is no use. */
const secondsOf = (taken = ''): number => (taken.includes('T') ? Date.parse(`${taken}Z`) / 1000 : Number.NaN);

export function shotOf(photo: Photo): ShotFacts {
  const { taken, camera, position, rating, keywords, isScreenshot = false, isBracketed = false } = photo;
  const [file] = photo.locations;
  return {
    moment: isScreenshot ? Number.NaN : secondsOf(taken),
    ownMoment: secondsOf((photo.own ?? photo).taken) + (photo.millisecond ?? 0) / 1000,
    camera: camera ?? '',
    pictureHash: photo.pictureHash ?? '',
    extension: file?.path.slice(file.path.lastIndexOf('.') + 1).toLowerCase() ?? '',
    width: photo.width,
    height: photo.height,
    bytes: file?.size ?? 0,
    facts: [taken, camera, position, rating, keywords?.length].filter(Boolean).length,
    isScreenshot,
    isBracketed,
  };
}
