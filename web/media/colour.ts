import type { ColourSpace } from '#wasm/imaging';
import { type Bytes, imaging, onFirstNeed } from './imaging.ts';

/** What a file says of its colours. A profile counts before a named space. */
export interface Colours {
  profile: Bytes;
  space: ColourSpace;
}

const loadProfiles = onFirstNeed('colour converter', async () =>
  (await import('./icc.ts')).Profiles.create(),
);

/** The function that turns such pixels into sRGB, or nothing if they are that already. */
export async function srgbConverter(
  { profile, space }: Colours,
  inks: boolean,
): Promise<((pixels: Bytes) => Bytes) | undefined> {
  const profiles = profile.length > 0 ? await loadProfiles() : undefined;
  if (profiles?.changesColours(profile, inks)) return (pixels) => profiles.toSrgb(profile, pixels);
  if (inks || (!profiles && !imaging.isSrgb(space))) return (pixels) => imaging.toSrgb(pixels, space, inks);
  return undefined;
}
