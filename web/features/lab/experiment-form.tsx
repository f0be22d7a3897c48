import type { JSX } from 'preact';
import { type Experiment, labelsOf, orderOf } from './experiment.ts';

type KeysOf<Value> = {
  [Key in keyof Experiment]: Experiment[Key] extends Value ? Key : never;
}[keyof Experiment];

interface FormProps {
  id: string;
  experiment: Experiment;
  onChange(experiment: Experiment): void;
  onSubmit(): void;
}

export function ExperimentForm({ id, experiment, onChange, onSubmit }: FormProps): JSX.Element {
  const number = (name: string, key: KeysOf<number>, step: number) => (
    <label>
      {name}
      <input
        class="field"
        type="number"
        min={0}
        step={step}
        defaultValue={experiment[key]}
        onInput={({ currentTarget }) => onChange({ ...experiment, [key]: currentTarget.valueAsNumber })}
      />
    </label>
  );
  const choice = (name: string, key: KeysOf<boolean>, options: [no: string, yes: string]) => (
    <label>
      {name}
      <select
        class="field"
        value={options[Number(experiment[key])]}
        onChange={({ currentTarget }) =>
          onChange({ ...experiment, [key]: currentTarget.selectedIndex === 1 })
        }
      >
        {options.map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
    </label>
  );
  const submit = (event: Event) => {
    event.preventDefault();
    onSubmit();
  };
  return (
    <form id={id} class="lab-form" noValidate onSubmit={submit}>
      {number('Low threshold', 'low', 0.01)}
      {number('High threshold', 'high', 0.01)}
      {number('Photos to insert', 'photos', 1)}
      {number('Node limit', 'maxNodes', 100_000)}
      {choice('Order', 'shuffled', [orderOf({ shuffled: false }), orderOf({ shuffled: true })])}
      {choice('Controls', 'controls', ['Left out', 'Included'])}
      {choice('Labels', 'separateChannels', [
        labelsOf({ separateChannels: false }),
        labelsOf({ separateChannels: true }),
      ])}
    </form>
  );
}
