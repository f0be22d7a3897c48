import * as cms from 'lcms-wasm';
import type { Bytes } from './imaging.ts';
import { platform } from './platform.ts';

/** A camera roll has a handful of profiles, and making a transform costs more than applying it. */
const KEPT_TRANSFORMS = 8;
/** Pixels converted at a time, so that Little CMS's own memory stays small. */
const STEP = 1 << 16;
/** A profile that moves no probe colour by more levels than this is sRGB by another name. */
const SRGB_TOLERANCE = 1;

const PROBE_LEVELS = [0, 24, 70, 130, 200, 255];
const INPUT_FORMATS: Record<string, number> = {
  'RGB ': cms.TYPE_RGBA_8,
  CMYK: cms.TYPE_CMYK_8,
  GRAY: cms.TYPE_GRAY_8 | cms.EXTRA_SH(3),
};

interface Transform {
  profile: Bytes;
  /** 0 if the profile is malformed. */
  handle: number;
  isSrgb: boolean;
}

const spaceOf = (profile: Bytes): string => String.fromCharCode(...profile.subarray(16, 20));

function sameBytes(a: Bytes, b: Bytes): boolean {
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return a.length === b.length;
}

/** Applies embedded ICC profiles with Little CMS. */
export class Profiles {
  readonly #transforms: Transform[] = [];

  static async create(): Promise<Profiles> {
    return new Profiles(await cms.instantiate({ wasmBinary: platform.wasmOf('lcms') }));
  }

  private constructor(private readonly lcms: cms.LittleCms) {}

  /** A profile that is malformed, or is for other channels than the picture has, is ignored as browsers do. */
  changesColours(profile: Bytes, inks: boolean): boolean {
    if ((spaceOf(profile) === 'CMYK') !== inks) return false;
    const { handle, isSrgb } = this.#transformOf(profile);
    return handle !== 0 && !isSrgb;
  }

  /** Converts in place, and keeps alpha. */
  toSrgb(profile: Bytes, pixels: Bytes): Bytes {
    this.#apply(this.#transformOf(profile).handle, pixels);
    if (spaceOf(profile) === 'CMYK') for (let at = 3; at < pixels.length; at += 4) pixels[at] = 255;
    return pixels;
  }

  #apply(handle: number, pixels: Bytes): void {
    for (let start = 0; start < pixels.length; start += 4 * STEP) {
      const part = pixels.subarray(start, start + 4 * STEP);
      this.#inHeap(part, (address) => {
        this.lcms._cmsDoTransform(handle, address, address, part.length / 4);
        part.set(this.lcms.HEAPU8.subarray(address, address + part.length));
      });
    }
  }

  #transformOf(profile: Bytes): Transform {
    const known = this.#transforms.find((transform) => sameBytes(transform.profile, profile));
    if (known) return known;
    const handle = this.#open(profile);
    const made = { profile, handle, isSrgb: handle !== 0 && this.#keepsColours(handle, spaceOf(profile)) };
    this.#transforms.unshift(made);
    for (const old of this.#transforms.splice(KEPT_TRANSFORMS))
      if (old.handle) this.lcms._cmsDeleteTransform(old.handle);
    return made;
  }

  #open(profile: Bytes): number {
    const { lcms } = this;
    const format = INPUT_FORMATS[spaceOf(profile)];
    const from =
      format && this.#inHeap(profile, (address) => lcms._cmsOpenProfileFromMem(address, profile.length));
    if (!format || !from) return 0;
    const to = lcms._cmsCreate_sRGBProfile();
    const handle = lcms._cmsCreateTransform(
      from,
      format,
      to,
      cms.TYPE_RGBA_8,
      cms.INTENT_RELATIVE_COLORIMETRIC,
      cms.cmsFLAGS_BLACKPOINTCOMPENSATION,
    );
    for (const opened of [from, to]) lcms._cmsCloseProfile(opened);
    return handle;
  }

  #keepsColours(handle: number, space: string): boolean {
    const others = (level: number) => (space === 'GRAY' ? [level] : PROBE_LEVELS);
    const probe = PROBE_LEVELS.flatMap((red) =>
      others(red).flatMap((green) => others(red).flatMap((blue) => [red, green, blue, 255])),
    );
    const converted = Uint8Array.from(probe);
    this.#apply(handle, converted);
    return probe.every((level, at) => Math.abs(level - (converted[at] as number)) <= SRGB_TOLERANCE);
  }

  #inHeap<Value>(bytes: Bytes, use: (address: number) => Value): Value {
    const address = this.lcms._malloc(bytes.length);
    this.lcms.HEAPU8.set(bytes, address);
    const value = use(address);
    this.lcms._free(address);
    return value;
  }
}
