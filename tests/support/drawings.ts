// Pictures worked out pixel by pixel, so that no font or renderer can change them. After a change here, run
// `tests/fixtures/siglip-reference.py` again.
import sharp from 'sharp';
import { seeded } from './random.ts';

function landscape(x, y) {
  if (x > 20 && x < 45 && y > 52 && y < 72)
    return x > 29 && x < 36 && y > 60 ? [70, 40, 20] : [225, 215, 190];
  if (y <= 52 && y > 36 + Math.abs(x - 32.5)) return [170, 50, 40];
  if (y > 62 + (x - 60) ** 2 / 300) return [50, 210 - y, 40];
  if (y > 35 + Math.abs(x - 70) * 0.8) return y < 44 ? [240, 240, 245] : [105, 105, 120];
  return (x - 18) ** 2 + (y - 16) ** 2 < 70 ? [250, 220, 70] : [80 + 2 * y, 140 + y, 235];
}

function ballOnTiles(x, y) {
  const fromMiddle = (x - 50) ** 2 + (y - 55) ** 2;
  if (fromMiddle < 500) return [240 - ((x - 42) ** 2 + (y - 46) ** 2) / 8, 40, 35];
  if (y < 45) return [200 - y, 190 - y, 170 - y];
  const depth = 600 / (y - 25);
  return (Math.floor(((x - 50) * depth) / 200) + Math.floor(depth / 3)) % 2 ? [30, 30, 35] : [230, 228, 220];
}

/** `colourAt` takes a place in hundredths of the sides. The grain is a camera's. */
function drawn(width, height, colourAt) {
  const random = seeded(1);
  const pixels = Uint8ClampedArray.from(
    Array.from({ length: width * height }, (_, at) =>
      colourAt((100 * (at % width)) / width, (100 * Math.floor(at / width)) / height),
    ).flat(),
    (value) => value + random.below(13) - 6,
  );
  return sharp(pixels, { raw: { width, height, channels: 3 } })
    .png()
    .toBuffer();
}

/** PNGs: one of the model's own size, and two of a thumbnail's, which it must scale. */
export const drawings = async () => ({
  square: await drawn(224, 224, landscape),
  wide: await drawn(384, 256, ballOnTiles),
  tall: await drawn(288, 384, landscape),
});
