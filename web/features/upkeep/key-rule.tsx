import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../base/wording.ts';
import type { KeySettings } from '../../catalogue/photo.ts';
import { ruleTitle } from '../../catalogue/rule-title.ts';
import { keySettings, service, size } from '../../library/connection.ts';
import { useAnswer } from '../../ui/use-answer.ts';
import { isWorking, runTask } from './task.ts';

async function rebuild(settings: KeySettings): Promise<void> {
  if (isWorking.peek()) return;
  await runTask({ name: 'Rebuilding' }, async () => {
    await service.rekey(settings);
    return `Rebuilt the keys of ${counted(size.value ?? 0)}.`;
  });
}

export function KeyRule(): JSX.Element | null {
  const choices = useAnswer(() => Promise.all([service.keyRules(), service.defaultKeySettings()]), []);
  const [edits, setEdits] = useState<Partial<KeySettings>>({});
  if (!choices || !keySettings.value) return null;
  const [rules, defaults] = choices;
  const settings = { ...keySettings.value, ...edits };
  const threshold = (name: string, field: 'low' | 'high', min: number, max: number) => (
    <label>
      {name}
      <input
        class="field"
        type="number"
        required
        min={min}
        max={max}
        step={0.01}
        value={settings[field]}
        onChange={({ currentTarget }) => setEdits({ ...edits, [field]: currentTarget.valueAsNumber })}
      />
    </label>
  );
  const submit = (event: Event) => {
    event.preventDefault();
    rebuild(settings);
  };
  return (
    <details class="library-rule">
      <summary>Key rule</summary>
      <form class="stack" onSubmit={submit}>
        <p class="quiet">
          A photo is filed under the labels that it fits well enough: never one under the low threshold,
          always one over the high. Rebuilding needs no originals.
        </p>
        <div class="row">
          <label>
            Rule
            <select
              class="field"
              value={settings.rule}
              onChange={({ currentTarget }) => setEdits({ ...edits, rule: currentTarget.value })}
            >
              {rules.map((rule) => (
                <option key={rule} value={rule}>
                  {ruleTitle(rule)}
                </option>
              ))}
            </select>
          </label>
          <div class="row">
            {threshold('Low threshold', 'low', 0.01, settings.high || 1)}
            {threshold('High threshold', 'high', 0.01, 1)}
          </div>
        </div>
        <div class="row">
          <button type="submit" class="button">
            Rebuild
          </button>
          <button type="button" class="button plain" onClick={() => setEdits(defaults)}>
            Use the defaults
          </button>
        </div>
      </form>
    </details>
  );
}
