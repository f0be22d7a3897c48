import { useEffect, useState } from 'preact/hooks';
import { reportFailure } from '../../ui/notice.tsx';

/** The latest result of `load`, which runs again when `inputs` change. The one before stays meanwhile. */
export function useLoaded<Value>(load: () => Promise<Value>, inputs: unknown[]): Value | undefined {
  const [value, setValue] = useState<Value>();
  useEffect(() => {
    let wanted = true;
    load().then((loaded) => wanted && setValue(() => loaded), reportFailure);
    return () => {
      wanted = false;
    };
  }, inputs);
  return value;
}
