// How the frames of decoders are described to the core.
import type { Size } from '#wasm/imaging';
import type { FrameLayout, Plane } from '#wasm/video';

/** The numbers of ITU-T H.273, for the names that make a difference. */
const MATRICES: Record<string, number> = { rgb: 0, bt709: 1, bt470bg: 5, smpte170m: 6, 'bt2020-ncl': 9 };
const PRIMARIES: Record<string, number> = { bt2020: 9, smpte432: 12 };
const TRANSFERS: Record<string, number> = { linear: 8, pq: 16, hlg: 18 };
/** Players take a clip that names no matrix for television below this, and for HD from it on. */
const HD_SIDE = 720;

type Colours = Omit<FrameLayout, 'planes' | 'bits'>;

export const coloursOf = (named: VideoColorSpaceInit, { width, height }: Size): Colours => ({
  matrix: MATRICES[named.matrix ?? ''] ?? (Math.min(width, height) >= HD_SIDE ? 1 : 6),
  isFullRange: named.fullRange ?? false,
  space: {
    primaries: PRIMARIES[named.primaries ?? ''] ?? 1,
    transfer: TRANSFERS[named.transfer ?? ''] ?? 13,
  },
});

/** `format` is one of WebCodecs', such as "I420P10", "NV12" or "BGRX". */
export function layoutOf(format: string, size: Size, places: PlaneLayout[], colours: Colours): FrameLayout {
  const bits = Number(/P(\d+)$/.exec(format)?.[1] ?? 8);
  const plane = (place: number, of: Size, step: number, skip = 0): Plane => {
    const { offset = 0, stride = 0 } = places[place] ?? {};
    return { size: of, offset: offset + skip, stride, step };
  };
  if (/^(RGB|BGR)/.test(format)) {
    const channel = (letter: string) => plane(0, size, 4, format.indexOf(letter));
    return { ...colours, bits, matrix: 0, planes: [channel('R'), channel('G'), channel('B')] };
  }
  const halved = (length: number, isHalved: boolean) => (isHalved ? Math.ceil(length / 2) : length);
  const chroma = {
    width: halved(size.width, !format.includes('444')),
    height: halved(size.height, /420|NV12/.test(format)),
  };
  const step = bits > 8 ? 2 : 1;
  const [blue, red] =
    format === 'NV12'
      ? [plane(1, chroma, 2), plane(1, chroma, 2, 1)]
      : [plane(1, chroma, step), plane(2, chroma, step)];
  return { ...colours, bits, planes: [plane(0, size, step), blue, red] };
}

export const srgbLayoutOf = (size: Size): FrameLayout =>
  layoutOf('RGBA', size, [{ offset: 0, stride: 4 * size.width }], coloursOf({}, size));
