import type { Size } from '#wasm/imaging';
import type { Pixels } from '../imaging.ts';
import { isRefusal } from '../refusal.ts';
import type { HeifFile, Tiling } from './heif-file.ts';

/** A thumbnail whose shape is further off is letterboxed, or from before a crop. */
const ASPECT_TOLERANCE = 0.015;
/** Where the picture is spot-checked, as shares of its width and height. */
const SPOTS = [1 / 3, 2 / 3];
/** With fewer tiles than this, decoding them all is hardly slower. */
const MIN_TILES = 6;
const CELLS = 3;
const POINTS = 12;
/** The mean difference in levels between a tile and its place in a faithful thumbnail stays under this. */
const MAX_DIFFERENCE = 6;
/** Beside the whole picture, no cell of a faithful thumbnail is further off than this in any channel. */
const MAX_CELL_DIFFERENCE = 16;
const WHOLE_CELLS = 20;

interface Box extends Size {
  x: number;
  y: number;
}

/** The mean red, green and blue of each cell of the box. */
function cellColours({ bytes, size }: Pixels, box: Box, cells = CELLS): number[] {
  const sums = new Array<number>(cells * cells * 3).fill(0);
  const steps = cells * POINTS;
  for (let down = 0; down < steps; down++) {
    const y = Math.floor(box.y + ((down + 0.5) / steps) * box.height);
    for (let across = 0; across < steps; across++) {
      const x = Math.floor(box.x + ((across + 0.5) / steps) * box.width);
      const cell = Math.floor(down / POINTS) * cells + Math.floor(across / POINTS);
      for (let channel = 0; channel < 3; channel++)
        (sums[cell * 3 + channel] as number) +=
          (bytes[(y * size.width + x) * 4 + channel] as number) / POINTS ** 2;
    }
  }
  return sums;
}

function agreesAt(spot: number, file: HeifFile, image: number, tiling: Tiling, thumbnail: Pixels): boolean {
  const { columns, rows, tile, left, top } = tiling;
  const size = file.sizeOf(image);
  const [column, row] = [Math.floor(columns * spot), Math.floor(rows * spot)];
  const origin = { x: column * tile.width - left, y: row * tile.height - top };
  const [x, y] = [Math.max(0, origin.x), Math.max(0, origin.y)];
  const width = Math.min(size.width, origin.x + tile.width) - x;
  const height = Math.min(size.height, origin.y + tile.height) - y;
  const scale = thumbnail.size.width / size.width;
  const real = cellColours(file.decodeTile(image, column, row), {
    x: x - origin.x,
    y: y - origin.y,
    width,
    height,
  });
  const shown = cellColours(thumbnail, {
    x: x * scale,
    y: y * scale,
    width: width * scale,
    height: height * scale,
  });
  const difference = real.reduce((sum, level, at) => sum + Math.abs(level - (shown[at] as number)), 0);
  return difference / real.length < MAX_DIFFERENCE;
}

/**
 * The smallest embedded thumbnail with a side of `leastSide`, if it is seen to show the real picture.
 * Cameras code a picture in tiles, so decoding two of them tells; a picture in one piece cannot be checked.
 */
export function faithfulThumbnail(file: HeifFile, image: number, leastSide: number): Pixels | undefined {
  const full = file.sizeOf(image);
  const suits = ({ width, height }: Size) =>
    Math.max(width, height) >= leastSide &&
    Math.abs(width / height / (full.width / full.height) - 1) < ASPECT_TOLERANCE;
  try {
    const [smallest] = file
      .thumbnailsOf(image)
      .filter(
        (thumbnail) => suits(file.sizeOf(thumbnail)) && file.hasAlpha(thumbnail) === file.hasAlpha(image),
      )
      .sort((a, b) => file.sizeOf(a).width - file.sizeOf(b).width);
    const tiling = file.tilingOf(image);
    if (!smallest || tiling.columns * tiling.rows < MIN_TILES) return undefined;
    const thumbnail = file.decode(smallest);
    return SPOTS.every((spot) => agreesAt(spot, file, image, tiling, thumbnail)) ? thumbnail : undefined;
  } catch (error) {
    // The picture itself may still be whole.
    if (isRefusal(error)) return undefined;
    throw error;
  }
}

/** Whether the thumbnail agrees with the whole picture everywhere, which two tiles cannot tell. */
export function showsTheSame(thumbnail: Pixels, picture: Pixels): boolean {
  const cellsOf = (pixels: Pixels) => cellColours(pixels, { x: 0, y: 0, ...pixels.size }, WHOLE_CELLS);
  const real = cellsOf(picture);
  return cellsOf(thumbnail).every(
    (level, at) => Math.abs(level - (real[at] as number)) <= MAX_CELL_DIFFERENCE,
  );
}
