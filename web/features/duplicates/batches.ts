// Sets of like decisions, which the user makes at one glance in place of one by one.
import { grouped } from '../../base/grouped.ts';
import { counted, formatNumber } from '../../base/wording.ts';
import type { StackChoices } from '../../catalogue/likeness.ts';
import type { PhotoId } from '../../catalogue/photo.ts';
import { isAmong, upFrom } from '../../store/locations.ts';
import { notifyUndoable } from '../../ui/undo.ts';
import { confirmAll } from './choices.ts';
import { listedJunk, spareFolders } from './joining.ts';
import { isListed, type PhotoFile, type Plan, type PlannedFile, planner } from './plan.ts';
import type { WholeFolder } from './whole-folders.ts';

/** One photo's files that could go. */
export interface Candidate {
  files: [PhotoFile, ...PhotoFile[]];
  keeper?: PhotoFile;
}

export interface Batch {
  title: string;
  /** What to know while looking it over. */
  note: string;
  /** Worked out when the sheet opens. */
  candidates(): Candidate[];
  /** Whether single photos can be left off. */
  hasTicks: boolean;
  /** A photo with a heart starts without its tick, since no keeper is the same picture. */
  sparesHearts?: boolean;
  list(chosen: Candidate[]): void;
  /** The same decision the other way round, where two folders hold each other's photos. */
  reverse?: Batch;
}

const PASSED_ON = 'Hearts, albums and corrections pass to the keeper.';

const pixelsOf = ({ photo }: PhotoFile): number => photo.width * photo.height;
const naturally = new Intl.Collator('en', { numeric: true }).compare;
export const idOf = ({ files }: Candidate): PhotoId => files[0].photo.id;

function candidatesAmong(files: PlannedFile[], keeper?: PhotoFile): Candidate[] {
  return Array.from(grouped(files, ({ photo }) => photo.id).values(), (some) => ({
    files: some,
    keeper: keeper ?? some[0].insteadOf,
  }));
}

const byPath = (candidates: Candidate[]): Candidate[] =>
  candidates.toSorted((a, b) => naturally(a.files[0].location.path, b.files[0].location.path));

const pairsOf = (chosen: Candidate[]): [PhotoId, PhotoId][] =>
  chosen.flatMap((each) =>
    each.keeper && each.keeper.photo.id !== idOf(each) ? [[idOf(each), each.keeper.photo.id]] : [],
  );

/** The near copies and frames that wait for the user's word. */
export function unconfirmedBatches(plans: Plan[]): Batch[] {
  const sorts = { smaller: [] as Candidate[], resaved: [] as Candidate[], frames: [] as Candidate[] };
  for (const { kind, files } of plans) {
    const [keeper] = files;
    for (const each of candidatesAmong(
      files.filter(({ fate }) => fate === 'unconfirmed'),
      keeper,
    )) {
      const isSmaller = pixelsOf(each.files[0]) < pixelsOf(keeper);
      sorts[kind === 'burst' ? 'frames' : isSmaller ? 'smaller' : 'resaved'].push(each);
    }
  }
  const batch = (candidates: Candidate[], one: string, many: string, more?: Partial<Batch>): Batch[] =>
    candidates.length === 0
      ? []
      : [
          {
            title: candidates.length === 1 ? `1 ${one}` : `All ${formatNumber(candidates.length)} ${many}`,
            note: `The copy is on the left and its keeper on the right. Untick any that you want to keep. ${PASSED_ON}`,
            candidates: () => byPath(candidates),
            hasTicks: true,
            list: (chosen) => confirmAll(pairsOf(chosen)),
            ...more,
          },
        ];
  return [
    ...batch(
      sorts.smaller,
      'smaller copy of a photo that you have in full',
      'smaller copies of photos that you have in full',
    ),
    ...batch(sorts.resaved, 'copy that was saved again', 'copies that were saved again'),
    ...batch(sorts.frames, 'spare frame of a burst', 'spare frames of bursts', {
      note: 'Each frame is on the left, and the keeper of its burst on the right. Frames differ, so untick any that you want to keep.',
      sparesHearts: true,
    }),
  ];
}

function folderBatch(
  { folder, photos, elsewhere, groups }: WholeFolder,
  choices: StackChoices,
  videos: string[],
): Batch {
  const others = spareFolders.peek();
  const place = elsewhere ? `in “${elsewhere}”` : 'in other folders';
  const isInside = ({ location }: PhotoFile) => isAmong(location.path, new Set([folder]));
  return {
    title: `The whole of “${folder}” exists elsewhere: its ${counted(photos)} are ${place} too`,
    note: 'Its file is on the left, and the one that is kept on the right. Live Photos, sidecars and RAW files stay where they are, as do the photos beside a RAW file.',
    candidates: () =>
      byPath(
        groups.map(planner(choices, videos, [...others, folder])).flatMap(({ kind, files }) => [
          ...candidatesAmong(files.filter((file) => isListed(file) && isInside(file))),
          ...candidatesAmong(
            files.filter((file) => kind === 'near' && file.fate === 'unconfirmed' && isInside(file)),
            files[0],
          ),
        ]),
      ),
    hasTicks: false,
    list(chosen) {
      spareFolders.value = [...others, folder];
      confirmAll(pairsOf(chosen), `Listed “${folder}” for deleting.`, () => {
        spareFolders.value = spareFolders.peek().filter((other) => other !== folder);
      });
    },
  };
}

/** Of two folders that hold each other's photos, the one with fewer keepers is offered first. */
export function folderBatches(
  whole: WholeFolder[],
  plans: Plan[],
  choices: StackChoices,
  videos: string[],
): Batch[] {
  const open = new Map(
    whole.filter(({ folder }) => !isAmong(folder, new Set(spareFolders.peek()))).map((it) => [it.folder, it]),
  );
  const homeOf = (path: string) => [...upFrom(path)].map((folder) => open.get(folder)).find(Boolean);
  const keepers = grouped(plans, ({ files }) => homeOf(files[0].location.path));
  const keepersIn = (folder: WholeFolder) => keepers.get(folder)?.length ?? 0;
  const told = new Set<WholeFolder>();
  return [...open.values()].flatMap((one) => {
    if (told.has(one)) return [];
    const other = homeOf(one.elsewhere);
    if (!other || homeOf(other.elsewhere) !== one) return folderBatch(one, choices, videos);
    told.add(other);
    const [going, staying] = keepersIn(one) <= keepersIn(other) ? [one, other] : [other, one];
    return { ...folderBatch(going, choices, videos), reverse: folderBatch(staying, choices, videos) };
  });
}

export function junkBatches(junk: PlannedFile[]): Batch[] {
  const candidates = candidatesAmong(junk.filter(({ photo }) => !listedJunk.peek().has(photo.id)));
  if (candidates.length === 0) return [];
  return [
    {
      title: `${counted(candidates.length)} that you removed from the library`,
      note: 'Their files are still on the disk, and may be the only ones. Untick any that is no junk.',
      candidates: () => byPath(candidates),
      hasTicks: true,
      list(chosen) {
        const before = listedJunk.peek();
        listedJunk.value = new Set([...before, ...chosen.map(idOf)]);
        notifyUndoable(`Listed ${counted(chosen.length)} for deleting.`, () => {
          listedJunk.value = before;
        });
      },
    },
  ];
}
