// The crops that editors note in XMP.
import type { Crop } from '../../catalogue/photo.ts';
import type { Item } from './xmp-properties.ts';

type Properties = Map<string, string[]>;

/** With any of these, Lightroom crops a picture that it has warped first. Each has its neutral value. */
const WARPS = { Upright: 0, Vertical: 0, Horizontal: 0, Rotate: 0, Aspect: 0, X: 0, Y: 0, Scale: 100 };
/** darktable's modules that cut a picture's edges by rules of their own. */
const CUTTING_MODULES = ['clipping', 'ashift'];
/** The parameter of its module `flip` that leaves the orientation to the file. */
const AS_IN_FILE = 'ffffffff';

const isWhole = ({ left, top, right, bottom, angle }: Exclude<Crop, 'unknown'>): boolean =>
  left === 0 && top === 0 && right === 1 && bottom === 1 && angle === 0;

function checked(crop: Exclude<Crop, 'unknown'>): Crop | undefined {
  const { left, top, right, bottom, angle } = crop;
  if (![left, top, right, bottom].every(Number.isFinite) || !(Math.abs(angle) <= 45)) return 'unknown';
  return isWhole(crop) ? undefined : crop;
}

/** Camera Raw's too, and that of the programs which write as they do. */
function lightroomCrop(properties: Properties): Crop | undefined {
  const text = (name: string) => properties.get(name)?.[0]?.toLowerCase();
  const number = (name: string, usual = Number.NaN) => Number(text(name) ?? usual);
  const hasCrop = text('crs:HasCrop');
  if (hasCrop === 'false' || text('crs:AlreadyApplied') === 'true') return undefined;
  const shape = number('tiff:ImageWidth') / number('tiff:ImageLength');
  // A sidecar that says it has a crop must give all of it.
  const edge = (name: string, whole: number) => number(`crs:Crop${name}`, hasCrop ? Number.NaN : whole);
  const crop = checked({
    left: edge('Left', 0),
    top: edge('Top', 0),
    right: edge('Right', 1),
    bottom: edge('Bottom', 1),
    angle: number('crs:CropAngle', 0),
    ...(shape > 0 && Number.isFinite(shape) && { shape }),
  });
  const isWarped = Object.entries(WARPS).some(
    ([name, none]) => number(`crs:Perspective${name}`, none) !== none,
  );
  return crop && isWarped ? 'unknown' : crop;
}

function darktableCrop(properties: Properties, history: Item[]): Crop | undefined {
  // Up to its version 2.0, each attribute had a list of its own.
  const listed = (properties.get('darktable:history_operation') ?? []).map(
    (operation, at): Item => ({
      operation,
      enabled: properties.get('darktable:history_enabled')?.[at] ?? '1',
    }),
  );
  const end = Number(properties.get('darktable:history_end')?.[0] ?? Number.NaN);
  const done = [...listed, ...history].filter(({ num }, at) => !(Number(num ?? at) >= end));
  const latest = new Map(done.map((entry) => [`${entry.operation} ${entry.multi_priority ?? 0}`, entry]));
  const active = (name: string) =>
    [...latest.values()].find(({ operation, enabled }) => operation === name && enabled !== '0');
  if (CUTTING_MODULES.some(active)) return 'unknown';
  const entry = active('crop');
  if (!entry) return undefined;
  const bytes = /^[\da-f]{32}/i.exec(entry.params ?? '')?.[0].match(/../g);
  const flip = latest.get('flip 0');
  if (!bytes || (flip && (flip.enabled === '0' || flip.params !== AS_IN_FILE))) return 'unknown';
  const floats = new DataView(Uint8Array.from(bytes, (byte) => Number.parseInt(byte, 16)).buffer);
  const edge = (at: number) => floats.getFloat32(at * 4, true);
  return checked({ left: edge(0), top: edge(1), right: edge(2), bottom: edge(3), angle: 0, isUpright: true });
}

/** Some other editor says that it has cropped. */
const hasForeignCrop = (properties: Properties): boolean =>
  [...properties].some(
    ([name, [value = '']]) =>
      /^(?!crs:|xmlns:)[^:]+:(has|is)?crop(on|ped|left|top|rect)?$/i.test(name) &&
      !/^(false|[0.]*)$/i.test(value),
  );

export function cropIn(properties: Properties, history: Item[]): Crop | undefined {
  const crops = [lightroomCrop(properties), darktableCrop(properties, history)].filter(Boolean);
  return crops.length > 1 || (crops.length === 0 && hasForeignCrop(properties)) ? 'unknown' : crops[0];
}
