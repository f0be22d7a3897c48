import { ChevronDown, ChevronRight, Eye, EyeOff } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Facet } from '../../../catalogue/page.ts';
import { partsOf } from '../../../catalogue/query.ts';
import { reportFailure } from '../../../ui/notice.tsx';
import { useWalk } from '../../../walk/walk.ts';
import { FacetButton, useFacets } from './facets.tsx';

const FIRST_ROOTS = 8;
const FIRST_CHILDREN = 30;

/** Leaves a folder out of every view, or brings it back. */
function LeaveOut({ facet }: { facet: Facet }): JSX.Element | null {
  const { ownership } = useWalk();
  const folder = partsOf(facet.label).value;
  const leftOut = ownership?.leftOut.value ?? [];
  const isOut = leftOut.includes(folder);
  if (!ownership || (facet.isLeftOut && !isOut)) return null;
  const name = `${isOut ? 'Bring back' : 'Leave out'} ${folder}`;
  const next = isOut ? leftOut.filter((each) => each !== folder) : [...leftOut, folder];
  return (
    <button
      type="button"
      class={isOut ? 'branch-icon' : 'branch-icon shy'}
      aria-label={name}
      title={name}
      onClick={() => ownership.setLeftOut(next).catch(reportFailure)}
    >
      {isOut ? <Eye size={15} /> : <EyeOff size={15} />}
    </button>
  );
}

function Children({ family, under }: { family: string; under: string }): JSX.Element | null {
  const facets = useFacets(family, FIRST_CHILDREN, { under });
  return facets ? <Branches family={family} values={facets.values} more={facets.more} /> : null;
}

interface BranchProps {
  family: string;
  facet: Facet;
  /** It is the only one, and so starts open. */
  isAlone: boolean;
  /** It was found by typing, and so starts closed. */
  isFound?: boolean;
}

function Branch({ family, facet, isAlone, isFound }: BranchProps): JSX.Element {
  const [isOpen, setOpen] = useState(isAlone && !isFound);
  return (
    <li>
      <div class="branch">
        {facet.hasChildren && (
          <button
            type="button"
            class="branch-icon"
            aria-label={`Inside ${facet.words}`}
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          >
            {isOpen ? <ChevronDown size={15} /> : <ChevronRight size={15} />}
          </button>
        )}
        <FacetButton facet={facet} look="branch-name" />
        {family === 'folder' && <LeaveOut facet={facet} />}
      </div>
      {isOpen && facet.hasChildren && <Children family={family} under={facet.label} />}
    </li>
  );
}

interface BranchesProps extends Pick<BranchProps, 'family' | 'isFound'> {
  values: Facet[];
  more: JSX.Element | false;
}

function Branches({ values, more, ...branch }: BranchesProps): JSX.Element {
  return (
    <ul class="branches">
      {values.map((facet) => (
        <Branch key={facet.label} facet={facet} isAlone={values.length === 1} {...branch} />
      ))}
      {more && <li>{more}</li>}
    </ul>
  );
}

/** Only the open branches exist, so that 5,000 folders cost no more than five. */
export function FacetTree({
  family,
  heading,
  noun,
}: Record<'family' | 'heading' | 'noun', string>): JSX.Element | null {
  const [typed, setTyped] = useState('');
  const search = typed.trim() || undefined;
  const facets = useFacets(family, FIRST_ROOTS, { search });
  const [isSearchable, setSearchable] = useState(false);
  if (!facets || (facets.total === 0 && !isSearchable)) return null;
  if (!isSearchable && (facets.more || facets.values.some(({ hasChildren }) => hasChildren)))
    setSearchable(true);
  return (
    <fieldset>
      <legend>{heading}</legend>
      {isSearchable && (
        <input
          class="field"
          aria-label={`Find a ${noun}`}
          placeholder={`Find a ${noun}`}
          value={typed}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
      )}
      {facets.total === 0 && <p class="quiet">No such {noun} among these photos.</p>}
      <Branches family={family} values={facets.values} more={facets.more} isFound={Boolean(search)} />
    </fieldset>
  );
}
