import { CalendarDays, Camera, Clock, Folder, Proportions } from 'lucide-preact';
import type { JSX } from 'preact';
import { isZone, partsOf } from '../catalogue/label-names.ts';
import type { Paint } from '../catalogue/page.ts';
import { type Painting, type Zone, zones } from '../catalogue/place.ts';
import { useWalk } from '../walk/walk.ts';

/** Each zone's corners as x and y in per cent, for a border of this width. */
export function zoneCorners(zone: Zone, border: number): number[][] {
  const [near, far] = [border, 100 - border];
  const ends = {
    top: [0, 0, 100, 0, far, near, near, near],
    bottom: [0, 100, 100, 100, far, far, near, far],
    left: [0, 0, 0, 100, near, far, near, near],
    right: [100, 0, 100, 100, far, far, far, near],
    centre: [near, near, far, near, far, far, near, far],
  }[zone];
  return [0, 2, 4, 6].map((at) => ends.slice(at, at + 2));
}

/** Wider than the true border, which would be too thin to show a colour or to hit. */
export const DRAWN_BORDER = 27;

export function colourOf(palette: Paint[], paint?: string): string | undefined {
  const found = palette.find(({ name }) => name === paint);
  return found && `rgb(${found.rgb.join(' ')})`;
}

/** A small frame with the painted zones filled in. */
export function ZoneIcon({ painting }: { painting: Painting }): JSX.Element {
  const palette = useWalk().palette.value;
  return (
    <svg class="zone-icon" viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
      {zones
        .filter((zone) => painting[zone])
        .map((zone) => (
          <polygon
            key={zone}
            points={zoneCorners(zone, DRAWN_BORDER).join(' ')}
            fill={colourOf(palette, painting[zone])}
          />
        ))}
    </svg>
  );
}

const FACT_ICONS: Record<string, typeof Folder> = {
  year: CalendarDays,
  month: CalendarDays,
  time: Clock,
  camera: Camera,
  folder: Folder,
};

export function LabelIcon({ label }: { label: string }): JSX.Element {
  const { kind, value } = partsOf(label);
  const Icon = FACT_ICONS[kind] ?? Proportions;
  return isZone(kind) ? <ZoneIcon painting={{ [kind]: value }} /> : <Icon size={15} aria-hidden="true" />;
}
