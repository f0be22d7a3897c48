import type { JSX } from 'preact';

const MAX_NAME_LENGTH = 100;

export const tidyName = (typed: string): string => typed.trim().normalize();

export function NameField({ value, onInput }: { value: string; onInput(typed: string): void }): JSX.Element {
  return (
    <input
      class="field album-name"
      aria-label="Album name"
      placeholder="Album name"
      maxLength={MAX_NAME_LENGTH}
      autofocus
      value={value}
      onInput={({ currentTarget }) => onInput(currentTarget.value)}
    />
  );
}
