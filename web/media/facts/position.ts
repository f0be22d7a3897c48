import type { Position } from '../../catalogue/photo.ts';

/** About a decimetre. */
const DECIMALS = 6;

/** Nothing for (0, 0), which is what a camera without a fix and Google Takeout write for none. */
export function positionOf(latitude: number, longitude: number): Position | undefined {
  if (!(Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180)) return undefined;
  const rounded = (degrees: number) => Number(degrees.toFixed(DECIMALS)) + 0;
  const position: Position = [rounded(latitude), rounded(longitude)];
  return position.some(Boolean) ? position : undefined;
}

/** From degrees, minutes and seconds, and the letter of the hemisphere. */
export function degreesOf(
  [degrees = Number.NaN, minutes = 0, seconds = 0]: number[],
  hemisphere = '',
): number {
  const isNegative = degrees < 0 || /^[SW]/i.test(hemisphere);
  return (isNegative ? -1 : 1) * (Math.abs(degrees) + minutes / 60 + seconds / 3600);
}
