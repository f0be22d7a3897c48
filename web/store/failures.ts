const EXPLANATIONS: Record<string, string> = {
  QuotaExceededError:
    'The browser’s storage is full, so there is no more room for the library. All that is in it is safe. Free some disk space, then try again.',
  VersionError: 'A newer Huetrail has taken over the library in another tab. Reload this page to go on.',
};

/** Throws the error in the user's words, under its own name, which survives the way to the page. */
export function explain(error: unknown): never {
  const explanation = error instanceof Error && EXPLANATIONS[error.name];
  throw explanation ? Object.assign(new Error(explanation, { cause: error }), { name: error.name }) : error;
}

export const isDiskFull = (error: unknown): boolean =>
  error instanceof Error && error.name === 'QuotaExceededError';
