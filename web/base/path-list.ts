/** One path to a line. The rare path that holds a line break is quoted, as in JSON. */
export const pathLines = (paths: string[]): string =>
  paths.map((path) => `${/[\r\n]|^"/.test(path) ? JSON.stringify(path) : path}\n`).join('');
