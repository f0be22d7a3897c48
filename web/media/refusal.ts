/** A file's own fault, with the cause in words for the user. It costs that file and nothing else. */
export class Refusal extends Error {
  override name = 'Refusal';
}

/** By name, since an error loses its class on the way out of a worker. */
export const isRefusal = (error: unknown): error is Refusal =>
  error instanceof Error && error.name === 'Refusal';

const MAX_FILE_MIB = 512;
export const MAX_FILE_BYTES = MAX_FILE_MIB * 2 ** 20;

export function checkFileSize(size: number): void {
  if (size > MAX_FILE_BYTES) throw new Refusal(`The file is over the limit of ${MAX_FILE_MIB} MiB.`);
}

/** Throws the cause of a failure to read from the disk. */
export function refuseUnreadable(error: unknown): never {
  if (isRefusal(error)) throw error;
  throw new Refusal(
    error instanceof Error && error.name === 'NotFoundError'
      ? 'It was moved or deleted before it could be read.'
      : 'It could not be read: it was changed or removed meanwhile, or access is denied.',
  );
}
