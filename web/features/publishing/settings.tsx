import type { JSX } from 'preact';
import { formatNumber } from '../../base/wording.ts';
import { SIDES } from '../../site/plan.ts';
import { type Kind, MAX_TITLE_LENGTH, UNTITLED } from '../../site/site.ts';
import type { Settings } from './saved-site.ts';

const KINDS: { kind: Kind; name: string; hint: string }[] = [
  {
    kind: 'gallery',
    name: 'Interactive gallery',
    hint: 'An album with a slideshow. Visitors can find as you do here.',
  },
  { kind: 'file', name: 'Save as one file', hint: 'An album to send. Opens with a double click, offline.' },
  {
    kind: 'plain',
    name: 'Plain pages',
    hint: 'A page for each group, with no script. Works from a disk too.',
  },
];

const FACTS = {
  withNames: 'Show file names',
  withDates: 'Show dates and times taken',
  withTowns: 'Show towns',
  withCaptions: 'Show captions',
  withSubjects: 'Let visitors find by subject',
} as const;

export const sideName = (side: number): string =>
  side === 0 ? 'Thumbnails only' : `Up to ${formatNumber(side)} px`;

interface SettingsProps {
  settings: Settings;
  isAlbum: boolean;
  onChange(change: Partial<Settings>): void;
}

export function SettingsForm({ settings, isAlbum, onChange }: SettingsProps): JSX.Element {
  const { kind, title, side, byTime } = settings;
  const facts = (Object.keys(FACTS) as (keyof typeof FACTS)[]).filter(
    (fact) => kind !== 'file' || fact !== 'withSubjects',
  );
  return (
    <>
      <label class="publish-field">
        Title
        <input
          class="field"
          value={title}
          placeholder={UNTITLED}
          maxLength={MAX_TITLE_LENGTH}
          onInput={({ currentTarget }) => onChange({ title: currentTarget.value })}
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
              onChange={() => onChange({ kind: each.kind })}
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
          onChange={({ currentTarget: { value } }) => onChange({ side: value ? Number(value) : undefined })}
        >
          <option value="">The largest that fits {kind === 'file' ? 'an email' : 'GitHub Pages'}</option>
          {SIDES.map((each) => (
            <option key={each} value={each}>
              {sideName(each)}
            </option>
          ))}
        </select>
      </label>
      <fieldset>
        <legend class="visually-hidden">What visitors see</legend>
        {isAlbum && (
          <label class="publish-option">
            <input type="checkbox" checked={!byTime} onChange={() => onChange({ byTime: !byTime })} />
            Keep the album’s order
          </label>
        )}
        {facts.map((fact) => (
          <label key={fact} class="publish-option">
            <input
              type="checkbox"
              checked={settings[fact]}
              onChange={() => onChange({ [fact]: !settings[fact] })}
            />
            {FACTS[fact]}
          </label>
        ))}
        <p class="quiet">Positions, cameras, folders, albums, keywords and name tags never go out.</p>
      </fieldset>
    </>
  );
}
