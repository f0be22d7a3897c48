import { signal } from '@preact/signals';
import type { ComponentType, FunctionComponent } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { reportFailure } from './notice.tsx';

/** A component whose code is fetched when it is first shown, which keeps it out of the first screen. */
export function onDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): FunctionComponent<Props> {
  const loaded = signal<ComponentType<Props> | undefined>(undefined);
  return (props) => {
    useLayoutEffect(() => {
      load().then((component) => {
        loaded.value = component;
      }, reportFailure);
    }, []);
    const Component = loaded.value;
    return Component ? <Component {...props} /> : null;
  };
}
