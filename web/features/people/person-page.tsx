import {
  ArrowLeft,
  Ellipsis,
  Eye,
  EyeOff,
  Merge,
  Pencil,
  ScanFace,
  Search,
  UserRoundSearch,
  UserRoundX,
} from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { isUnnamed } from '../../catalogue/people.ts';
import { library } from '../../library/library.ts';
import type { PersonSummary } from '../../store/people/people.ts';
import { useKeys } from '../../ui/keys.ts';
import { Menu, MenuItem } from '../../ui/menu.tsx';
import { reportFailure } from '../../ui/notice.tsx';
import { MoveLink } from '../../walk/move-link.tsx';
import { WalkPhotos } from '../../walk/photos.tsx';
import { useWalk } from '../../walk/walk.ts';
import { Face } from './face.tsx';
import { FacePicker } from './face-picker.tsx';
import { NameDialog } from './name-dialog.tsx';
import { forPerson, personOf } from './queries.ts';
import { say } from './saying.ts';

interface PersonPageProps {
  person: PersonSummary;
  /** Opens the questions about the person of this name. */
  onAsk(name: string, isAskedFor: boolean): void;
}

export function PersonPage({ person: { name, cover, isHidden }, onAsk }: PersonPageProps): JSX.Element {
  const walk = useWalk();
  const [open, setOpen] = useState<'name' | 'merge' | 'faces'>();
  const { selection } = library;
  const [query, shown] = [walk.query.value, walk.shown.value];
  const onClose = () => setOpen(undefined);
  const goTo = (other?: string) => walk.go(forPerson(walk.latest, other), { replace: true });

  async function rename(typed: string): Promise<void> {
    // Of two who are merged, the one with a name keeps it.
    const [from, to] = open === 'merge' && isUnnamed(typed) ? [typed, name] : [name, typed];
    const back = () => personOf(walk.latest) === given && goTo(name);
    const given: string = (await say({ kind: 'name', person: from, name: to }, back)) ?? to;
    await goTo(given);
    if (isUnnamed(from)) onAsk(given, false);
  }
  const hide = async () => {
    await say({ kind: 'hide', person: name, isHidden: !isHidden });
    if (!isHidden) await goTo();
  };
  const refuse = async () => {
    const ids = selection.ids();
    await say({ kind: 'not', person: name, ids });
    selection.delete(ids);
  };
  const hasSelection = selection.size.value > 0;
  useKeys([
    { key: 'F2', does: 'Name the person', run: () => setOpen('name') },
    hasSelection && { key: 'Backspace', does: 'Selection: Not this person', run: refuse },
  ]);
  const naming = isUnnamed(name) ? 'Add a name' : 'Rename';
  return (
    <div class="person">
      <div class="people-head">
        <MoveLink class="button plain" aria-label="All people" title="All people" query={forPerson(query)}>
          <ArrowLeft />
        </MoveLink>
        <Face face={cover} name={name} />
        <h2>
          <bdi>{name}</bdi>
        </h2>
        {hasSelection ? (
          <button type="button" class="button" onClick={() => refuse().catch(reportFailure)}>
            <UserRoundX /> Not this person
          </button>
        ) : (
          <button
            type="button"
            class={isUnnamed(name) ? 'button primary' : 'button plain'}
            onClick={() => setOpen('name')}
          >
            <Pencil /> {naming}
          </button>
        )}
        <Menu name="Person menu" Icon={Ellipsis}>
          <MenuItem Icon={Search} disabled={isHidden} onClick={() => walk.go(query, { view: 'find' })}>
            Narrow down in Find
          </MenuItem>
          <MenuItem Icon={ScanFace} disabled={!cover} onClick={() => setOpen('faces')}>
            Check faces, or choose the cover
          </MenuItem>
          <MenuItem Icon={UserRoundSearch} disabled={!cover} onClick={() => onAsk(name, true)}>
            Look for more
          </MenuItem>
          <MenuItem Icon={Merge} onClick={() => setOpen('merge')}>
            Merge
          </MenuItem>
          <MenuItem Icon={isHidden ? Eye : EyeOff} onClick={() => hide().catch(reportFailure)}>
            {isHidden ? 'Show again' : 'Hide'}
          </MenuItem>
        </Menu>
      </div>
      <section class="person-photos" aria-label="Photos">
        {isHidden ? (
          <div class="empty">
            <EyeOff />
            <p>
              This person is not offered, and search does not know them. Their photos are still in the
              library.
            </p>
            <button type="button" class="button" onClick={() => hide().catch(reportFailure)}>
              Show again
            </button>
          </div>
        ) : (
          shown && <WalkPhotos tiles={shown.tiles} spotKey="person" moreLike />
        )}
      </section>
      {open === 'name' && <NameDialog title={naming} person={name} onName={rename} onClose={onClose} />}
      {open === 'merge' && (
        <NameDialog title={`Merge ${name} with`} person={name} isMerge onName={rename} onClose={onClose} />
      )}
      {open === 'faces' && <FacePicker person={name} onClose={onClose} />}
    </div>
  );
}
