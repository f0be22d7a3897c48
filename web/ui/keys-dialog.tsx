import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { Dialog } from './dialog.tsx';
import { activeKeys, capOf, type Key, keyOf } from './keys.ts';

const listed = signal<Key[] | undefined>(undefined);

/** Lists the keys that work where the user is. */
export function showKeys(): void {
  const keys = activeKeys();
  const unshadowed = keys.filter(({ key }, at) => keys.findIndex((other) => other.key === key) === at);
  listed.value = [...unshadowed, { key: '?', does: 'List these keys' }];
}

/** Answers "?" on the page and in every dialog. */
export function KeysDialog(): JSX.Element | null {
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => keyOf(event) === '?' && !listed.value && showKeys();
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
  if (!listed.value) return null;
  const close = () => {
    listed.value = undefined;
  };
  return (
    <Dialog title="Keys" onClose={close}>
      <dl class="keys" tabIndex={0}>
        {listed.value.map(({ key, does }) => (
          <div key={key}>
            <dt>{does}</dt>
            <dd>
              <kbd>{capOf(key)}</kbd>
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
