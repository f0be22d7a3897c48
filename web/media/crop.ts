// The part of a picture that its owner kept in an editor which leaves the file whole.
import type { Size } from '#wasm/imaging';
import type { Crop, Photo } from '../catalogue/photo.ts';
import type { Pixels } from './imaging.ts';
import { isRawPartner } from './names.ts';
import { movesOf, turnedBy } from './orientation.ts';
import { sidecarsAt } from './sidecars/sidecar-facts.ts';

/** A rectangle in the upright picture. Its lengths are shares of that picture's longer side. */
export interface Frame extends Size {
  /** Of its middle. */
  x: number;
  y: number;
  /** In radians, clockwise. */
  angle: number;
}

/** A RAW file's preview lacks a few of the sensor's pixels, and editors round. */
const TOLERANCE = 0.02;
/** Of a pixel: what rounding may have added. */
const SLACK = 0.01;

/** Lightroom gives two opposite corners, in the picture as it is stored: neither straightened nor upright. */
function placed(crop: Exclude<Crop, 'unknown'>, upright: Size, orientation: number): Frame | 'unknown' {
  const { swaps, mirrorsAcross, mirrorsDown } = movesOf(orientation);
  const side = Math.max(upright.width, upright.height);
  const [wide, high] = [upright.width / side, upright.height / side];
  const [across, down] = swaps ? [high, wide] : [wide, high];
  if (crop.shape && Math.abs(across / down / crop.shape - 1) > TOLERANCE) return 'unknown';
  const angle = (crop.angle * Math.PI) / 180;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const [dx, dy] = [(crop.right - crop.left) * across, (crop.bottom - crop.top) * down];
  const [width, height] = [dx * cos + dy * sin, dy * cos - dx * sin];
  const [x, y] = [((crop.left + crop.right) / 2) * across, ((crop.top + crop.bottom) / 2) * down];
  const fits = (middle: number, along: number, athwart: number, whole: number) =>
    (along * cos + athwart * Math.abs(sin)) / 2 <= Math.min(middle, whole - middle) + TOLERANCE;
  if (
    !(Math.min(width, height) * side >= 1 && fits(x, width, height, across) && fits(y, height, width, down))
  )
    return 'unknown';
  const frame = swaps ? { x: y, y: x, width: height, height: width } : { x, y, width, height };
  return {
    ...frame,
    ...(mirrorsAcross && { x: wide - frame.x }),
    ...(mirrorsDown && { y: high - frame.y }),
    angle: [swaps, mirrorsAcross, mirrorsDown].filter(Boolean).length % 2 ? -angle : angle,
  };
}

/** Nothing for a photo without a crop. It is unknown if the crop can't be placed, or if its files disagree. */
export function frameOf(photo: Photo): Frame | 'unknown' | undefined {
  const { locations, turn = 1, orientation = turn, turned } = photo;
  const place = (crop: Crop, stored: number | undefined) => {
    if (crop === 'unknown') return crop;
    if (crop.isUpright) return orientation === turn ? placed(crop, photo, turnedBy(1, turned)) : 'unknown';
    return stored ? placed(crop, photo, turnedBy(stored, turned)) : 'unknown';
  };
  const frames = locations.flatMap((location) =>
    sidecarsAt(location).flatMap((sidecar) =>
      // The JPEG beside a RAW file may be stored another way up.
      sidecar.crop
        ? place(sidecar.crop, isRawPartner(photo, location) ? sidecar.orientation : orientation)
        : [],
    ),
  );
  if (new Set(frames.map((frame) => JSON.stringify(frame))).size > 1) return 'unknown';
  return frames[0] ?? (photo.crop && place(photo.crop, orientation));
}

/** The whole pixels of a picture of this size that lie within the frame. */
function within({ x, y, width, height, angle }: Frame, size: Size): Frame {
  const side = Math.max(size.width, size.height);
  const span = (middle: number, length: number, whole: number): [number, number] => {
    // A slanted edge mixes the pixels on both its sides.
    if (angle !== 0) return [middle * side, Math.max(1, Math.floor(length * side) - 2)];
    const from = Math.max(0, Math.ceil((middle - length / 2) * side - SLACK));
    const to = Math.max(from + 1, Math.min(whole, Math.floor((middle + length / 2) * side + SLACK)));
    return [(from + to) / 2, to - from];
  };
  const [across, down] = [span(x, width, size.width), span(y, height, size.height)];
  return { x: across[0], width: across[1], y: down[0], height: down[1], angle };
}

export function sizeWithin(frame: Frame, size: Size): Size {
  const { width, height } = within(frame, size);
  return { width, height };
}

/** The longer side that the whole picture needs for the frame to get this one. */
export const sideAround = (frame: Frame, side: number): number =>
  Math.ceil((side + 2) / Math.max(frame.width, frame.height));

/** What lies in the frame, straightened. Beyond `most` it loses the last rows and columns. */
export function cutOut({ bytes, size }: Pixels, frame: Frame, most: Size): Pixels {
  const box = within(frame, size);
  const [width, height] = [Math.min(box.width, most.width), Math.min(box.height, most.height)];
  const [cos, sin] = [Math.cos(box.angle), Math.sin(box.angle)];
  const cut = new Uint8Array(width * height * 4);
  const level = (at: number) => bytes[at] as number;
  for (let row = 0, to = 0; row < height; row++) {
    const v = row + 0.5 - box.height / 2;
    for (let column = 0; column < width; column++) {
      const u = column + 0.5 - box.width / 2;
      const x = Math.min(size.width - 1, Math.max(0, box.x + u * cos - v * sin - 0.5));
      const y = Math.min(size.height - 1, Math.max(0, box.y + u * sin + v * cos - 0.5));
      const [right, lower] = [x - Math.floor(x), y - Math.floor(y)];
      const [next, below] = [right > 0 ? 4 : 0, lower > 0 ? size.width * 4 : 0];
      const first = (Math.floor(y) * size.width + Math.floor(x)) * 4;
      for (let at = first; at < first + 4; at++) {
        const top = level(at) * (1 - right) + level(at + next) * right;
        const bottom = level(at + below) * (1 - right) + level(at + below + next) * right;
        cut[to++] = top * (1 - lower) + bottom * lower + 0.5;
      }
    }
  }
  return { bytes: cut, size: { width, height } };
}
