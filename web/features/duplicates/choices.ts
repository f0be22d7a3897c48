// What the buttons of the Duplicates view do to the user's choices.
import { counted } from '../../base/wording.ts';
import type { StackChoices } from '../../catalogue/likeness.ts';
import type { PhotoId } from '../../catalogue/photo.ts';
import { service } from '../../library/connection.ts';
import { library } from '../../library/library.ts';
import { reportFailure } from '../../ui/notice.tsx';
import { notifyUndoable } from '../../ui/undo.ts';
import type { PhotoFile, Plan } from './plan.ts';

type Confirmed = StackChoices['confirmed'];

let lastChange: Promise<void> = Promise.resolve();

/** One at a time, so that a quick second click builds on the first. */
function change(changed: (choices: StackChoices) => Partial<StackChoices>): void {
  lastChange = lastChange
    .then(() => {
      const choices = library.stackChoices.peek();
      return service.setStackChoices({ ...choices, ...changed(choices) });
    })
    .catch(reportFailure);
}

const without = (list: string[], unwanted: string[]): string[] => {
  const set = new Set(unwanted);
  return list.filter((each) => !set.has(each));
};

function againstOnly(confirmed: Confirmed, group: PhotoFile[], keeper: PhotoId): Confirmed {
  const ids = new Set(group.map(({ photo }) => photo.id));
  return confirmed.filter(([spare, other]) => other === keeper || !ids.has(spare));
}

/** The group's confirmations against another photo lapse, lest they count again should that become the keeper. */
export function confirm({ files }: Plan, spares: PhotoId[], isConfirmed: boolean): void {
  const [keeper] = files;
  change(({ confirmed }) => {
    const comparedWith = new Map(againstOnly(confirmed, files, keeper.photo.id));
    for (const spare of spares) {
      if (isConfirmed) comparedWith.set(spare, keeper.photo.id);
      else comparedWith.delete(spare);
    }
    return { confirmed: [...comparedWith] };
  });
}

/** Each pair is a spare photo and its keeper. Undo takes back just these. */
export function confirmAll(
  pairs: Confirmed,
  text = `Listed ${counted(pairs.length)} for deleting.`,
  onUndone?: () => void,
): void {
  const spares = new Set(pairs.map(([spare]) => spare));
  const others = (confirmed: Confirmed) => confirmed.filter(([spare]) => !spares.has(spare));
  let before: Confirmed = [];
  change(({ confirmed }) => {
    before = confirmed.filter(([spare]) => spares.has(spare));
    return { confirmed: [...others(confirmed), ...pairs] };
  });
  notifyUndoable(text, () => {
    change(({ confirmed }) => ({ confirmed: [...others(confirmed), ...before] }));
    onUndone?.();
  });
}

/** What was confirmed against another photo has to be confirmed again. */
export function keep({ files }: Plan, { photo, location }: PhotoFile): void {
  const ids = files.map((file) => file.photo.id);
  const paths = photo.locations.map(({ path }) => path);
  change(({ keepers, keptFiles = [], confirmed }) => ({
    keepers: [...without(keepers, ids), photo.id],
    keptFiles: [...without(keptFiles, paths), location.path],
    confirmed: againstOnly(confirmed, files, photo.id),
  }));
}

export function stackAgain(ids: PhotoId[]): void {
  change(({ apart }) => ({ apart: without(apart, ids) }));
}

export function split(ids: PhotoId[]): void {
  const set = new Set(ids);
  change(({ apart, confirmed }) => ({
    apart: [...new Set([...apart, ...ids])],
    confirmed: confirmed.filter((pair) => !pair.some((id) => set.has(id))),
  }));
  notifyUndoable(`${counted(ids.length)} taken out of the stack.`, () => stackAgain(ids));
}
