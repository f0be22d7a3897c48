type Calls = Record<string, (...given: never[]) => Promise<unknown>>;

/** Calls whose code no first page needs. It is loaded at the first of them, and they keep their order. */
export function onDemand<All extends Calls, Name extends keyof All>(
  load: () => Promise<All>,
  names: Name[],
): Pick<All, Name> {
  let loading: Promise<All> | undefined;
  const loaded = (): Promise<All> => {
    loading ??= load().catch((error) => {
      loading = undefined;
      throw error;
    });
    return loading;
  };
  const callOf =
    (name: Name) =>
    (...given: never[]) =>
      loaded().then((calls) => (calls[name] as Calls[string])(...given));
  return Object.fromEntries(names.map((name) => [name, callOf(name)])) as Pick<All, Name>;
}
