// What each thing that the user can do makes of the query. Each changes one part and keeps the others.
import type { Chip, Facet, Neighbour } from './page.ts';
import type { PhotoId } from './photo.ts';
import {
  denied,
  type Example,
  isDenied,
  MAX_PALETTE_COLOURS,
  type Order,
  type Painting,
  type PaletteColour,
  type Part,
  partsOf,
  type Query,
  SCREENSHOT_LABEL,
  type Step,
} from './query.ts';

/** Every entry of the browser's history holds the whole trail. Past this, the oldest pick or refusal goes. */
const MAX_CHOICES = 60;

const isChoice = ({ kind }: Step): boolean => kind === 'pick' || kind === 'refusal';

function withStep(query: Query, step: Step): Query {
  const steps = [...query.steps, step];
  if (steps.filter(isChoice).length > MAX_CHOICES) steps.splice(steps.findIndex(isChoice), 1);
  return { ...query, steps };
}

/** The same pick from the same screen, as a double click makes it, gives the very same query. */
export function moreLike(query: Query, photo: PhotoId, shown: PhotoId[]): Query {
  const last = query.steps.at(-1);
  return last?.kind === 'pick' && last.photo === photo && String(last.shown) === String(shown)
    ? query
    : withStep(query, { kind: 'pick', photo, shown });
}

export const noneOf = (query: Query, shown: PhotoId[]): Query => withStep(query, { kind: 'refusal', shown });

/** Typed again, it is a new step, so that a download that was put off is offered again. */
export function withSentence(query: Query, text: string, isDenied?: boolean): Query {
  const at = query.steps.findIndex((step) => step.kind === 'sentence' && step.text === text);
  const known = query.steps[at];
  if (known?.kind !== 'sentence') return withStep(query, { kind: 'sentence', text, isDenied });
  const isRead = known.vector && known.isDenied === isDenied;
  return isRead ? query : { ...query, steps: query.steps.with(at, { ...known, isDenied }) };
}

export const withExample = (query: Query, example: Example): Query =>
  withStep(query, { kind: 'example', ...example });

/** Narrows to the photos that have one of these labels. */
export function withFilter(query: Query, ...labels: string[]): Query {
  const isThere = query.filters.some(
    (group) => group.length === labels.length && labels.every((label) => group.includes(label)),
  );
  return isThere ? query : { ...query, filters: [...query.filters, labels] };
}

/** The place of the group that a label of this kind would join, or -1. */
export const groupFor = ({ filters }: Query, kind: string): number =>
  filters.findIndex((group) => group.every((label) => partsOf(label).kind === kind));

/** Takes a chosen label out. Any other joins the first group of its kind, as one more alternative. */
export function toggleFilter(
  query: Query,
  { label, replaces = [] }: { label: string } & Partial<Pick<Facet, 'replaces'>>,
): Query {
  const { filters } = query;
  if (filters.flat().includes(label)) {
    const others = filters.map((group) => group.filter((each) => each !== label));
    return { ...query, filters: others.filter((group) => group.length > 0) };
  }
  const at = groupFor(query, partsOf(label).kind);
  const kept = filters[at]?.filter((each) => !replaces.includes(each));
  return kept ? { ...query, filters: filters.with(at, [...kept, label]) } : withFilter(query, label);
}

export const toNeighbour = (query: Query, { filters }: Neighbour): Query => ({ ...query, filters });

/** Goes to the neighbour, and counts its sample as a pick. */
export const toSample = (query: Query, neighbour: Neighbour, photo: PhotoId, shown: PhotoId[]): Query =>
  moreLike(toNeighbour(query, neighbour), photo, shown);

export const withPainting = (query: Query, painting: Painting): Query => ({ ...query, painting });

export const withPalette = (query: Query, palette: PaletteColour[]): Query => ({
  ...query,
  palette: palette.slice(0, MAX_PALETTE_COLOURS),
});

export const withName = (query: Query, name: string): Query => ({ ...query, name: name.trim() });

export const hidingScreenshots = (query: Query, withoutScreenshots: boolean): Query => ({
  ...query,
  withoutScreenshots,
});

export const inOrder = (query: Query, order: Order): Query => ({ ...query, order });

/** What pressing a chip does. */
export function without(query: Query, part: Part): Query {
  switch (part.kind) {
    case 'filter':
      return { ...query, filters: query.filters.toSpliced(part.index, 1) };
    case 'step':
      return { ...query, steps: query.steps.toSpliced(part.index, 1) };
    case 'colour':
      return { ...query, palette: query.palette.toSpliced(part.index, 1) };
    case 'paint': {
      const { [part.zone]: _, ...painting } = query.painting;
      return { ...query, painting };
    }
    case 'name':
      return withName(query, '');
    case 'screenshots':
      return hidingScreenshots(query, false);
  }
}

/** A chip turned round: what it let in is out, and the other way about. Undefined for a pick or an exact colour. */
export function turned(query: Query, { part, opposite }: Chip): Query | undefined {
  if (opposite) return withFilter(without(query, part), opposite);
  if (part.kind === 'name') return withSentence(without(query, part), query.name, true);
  if (part.kind === 'step') {
    const step = query.steps[part.index];
    return step?.kind === 'sentence'
      ? withSentence(query, step.text, !step.isDenied || undefined)
      : undefined;
  }
  if (part.kind !== 'filter') return undefined;
  const group = query.filters[part.index] ?? [];
  if (String(group) === SCREENSHOT_LABEL) return hidingScreenshots(without(query, part), true);
  const labels = group.map((label) => (isDenied(label) ? partsOf(label).value : denied(label)));
  return { ...query, filters: query.filters.with(part.index, labels) };
}
