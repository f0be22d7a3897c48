import type { JSX } from 'preact';
import { formatNumber } from '../../base/wording.ts';
import { SIDES } from '../../site/plan.ts';
import type { Kind } from '../../site/site.ts';
import { UNTITLED, wish, wishes } from './choices.ts';

const MAX_TITLE_LENGTH = 200;

const KINDS: { kind: Kind; name: string; hint: string }[] = [
  { kind: 'gallery', name: 'Interactive gallery', hint: 'Visitors steer, paint and zoom as you do here.' },
  {
    kind: 'plain',
    name: 'Plain pages',
    hint: 'A page for each group, with no script. Works from a disk too.',
  },
];

export const sideName = (side: number): string =>
  side === 0 ? 'Thumbnails only' : `Up to ${formatNumber(side)} px`;

export function Settings(): JSX.Element {
  const { kind, title, side, withNames, withDates } = wishes.value;
  return (
    <>
      <label class="publish-field">
        Title
        <input
          class="field"
          value={title}
          placeholder={UNTITLED}
          maxLength={MAX_TITLE_LENGTH}
          onInput={({ currentTarget }) => wish({ title: currentTarget.value })}
        />
      </label>
      <fieldset>
        <legend class="visually-hidden">Kind of site</legend>
        {KINDS.map((each) => (
          <label key={each.kind} class="publish-option">
            <input
              type="radio"
              name="kind"
              checked={kind === each.kind}
              onChange={() => wish({ kind: each.kind })}
            />
            {each.name}
            <span class="quiet">{each.hint}</span>
          </label>
        ))}
      </fieldset>
      <label class="publish-field">
        Picture size
        <select
          class="field"
          value={side ?? ''}
          onChange={({ currentTarget: { value } }) => wish({ side: value ? Number(value) : undefined })}
        >
          <option value="">The largest that fits GitHub Pages</option>
          {SIDES.map((each) => (
            <option key={each} value={each}>
              {sideName(each)}
            </option>
          ))}
        </select>
      </label>
      <fieldset>
        <legend class="visually-hidden">Facts to include</legend>
        <label class="publish-option">
          <input type="checkbox" checked={withNames} onChange={() => wish({ withNames: !withNames })} />
          Show file names
        </label>
        <label class="publish-option">
          <input type="checkbox" checked={withDates} onChange={() => wish({ withDates: !withDates })} />
          Show dates and times taken
        </label>
        <p class="quiet">Positions, cameras and folders never go out.</p>
      </fieldset>
    </>
  );
}
