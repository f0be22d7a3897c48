// How the colours of a palette share the frame. Each zone, and the whole frame, has 100% of its own.
import { MAX_PALETTE_COLOURS, type PaletteColour } from '../../catalogue/query.ts';

export const LEAST_SHARE = 0.01;

const inHundredths = (share: number): number => Math.max(LEAST_SHARE, Math.round(share * 100) / 100);

/** Changes one colour. Its neighbours shrink in proportion where they would no longer fit. */
export function changing(palette: PaletteColour[], index: number, changed: PaletteColour): PaletteColour[] {
  const isRival = (other: PaletteColour, at: number) => at !== index && other.zone === changed.zone;
  const taken = palette.filter(isRival).reduce((sum, { share }) => sum + share, 0);
  const scale = Math.min(1, (1 - changed.share) / taken);
  return palette.map((other, at) => {
    if (at === index) return changed;
    return isRival(other, at) ? { ...other, share: inHundredths(other.share * scale) } : other;
  });
}

/** A new colour takes an even share. */
export function adding(palette: PaletteColour[], colour: string): PaletteColour[] {
  const rivals = palette.filter(({ zone }) => !zone);
  if (palette.length >= MAX_PALETTE_COLOURS || rivals.some((rival) => rival.colour === colour))
    return palette;
  const added = { colour, share: inHundredths(1 / (rivals.length + 1)) };
  return changing([...palette, added], palette.length, added);
}

/** The colours in "#0B3D91, fc3d21 #fff", each as "#rrggbb". Undefined if anything else is there. */
export function coloursIn(text: string): string[] | undefined {
  const words =
    text
      .normalize('NFKC')
      .toLowerCase()
      .match(/[^\s,;#]+/g) ?? [];
  if (words.length === 0 || !words.every((word) => /^([0-9a-f]{3}){1,2}$/.test(word))) return undefined;
  return words.map((word) => `#${word.length === 3 ? word.replace(/./g, '$&$&') : word}`);
}
