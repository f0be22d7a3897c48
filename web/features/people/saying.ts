// What the user does about people. Each act can be undone.
import { counted } from '../../base/wording.ts';
import { isUnnamed } from '../../catalogue/people.ts';
import { service } from '../../library/connection.ts';
import type { Act } from '../../store/people/acts.ts';
import { notifyUndoable } from '../../ui/undo.ts';

function wordsFor(act: Act, name = ''): string {
  switch (act.kind) {
    case 'name':
      return isUnnamed(act.person) && !isUnnamed(name) ? `Named ${name}.` : `${act.person} is now ${name}.`;
    case 'face':
      return `Named ${name}.`;
    case 'hide':
      return `${act.person} is ${act.isHidden ? 'hidden' : 'shown again'}.`;
    case 'cover':
      return `Changed the cover of ${act.person}.`;
    case 'not':
      return `Took ${act.person} off ${counted(new Set(act.ids).size)}.`;
    case 'answer':
      return `That is ${act.isSame ? '' : 'not '}${act.person}.`;
    case 'put':
      return `Put ${name} on ${counted(act.ids.length)}.`;
  }
}

/** Resolves to the name that the act gave. */
export async function say(act: Act, onUndone?: () => void): Promise<string | undefined> {
  const { name, changed } = await service.sayOfPeople(act);
  notifyUndoable(wordsFor(act, name), async () => {
    await service.unsayOfPeople(changed);
    onUndone?.();
  });
  return name;
}
