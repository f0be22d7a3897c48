import { useEffect, useState } from 'preact/hooks';
import type { Photo } from '../../catalogue/photo.ts';
import type { Collection } from '../../walk/collection.ts';

const MATROSKA_FIRST_BYTE = 0x1a;

export const prefersStillness = (): boolean => matchMedia('(prefers-reduced-motion: reduce)').matches;

/** A part of a file has no type, and some browsers refuse QuickTime's although they play what is in it. */
async function typed(file: Blob): Promise<Blob> {
  const [first] = new Uint8Array(await file.slice(0, 1).arrayBuffer());
  return file.slice(0, file.size, first === MATROSKA_FIRST_BYTE ? 'video/webm' : 'video/mp4');
}

export interface Footage {
  /** Absent while it is looked for, and where it is away. */
  src?: string;
  isAway?: boolean;
}

/** The address of what there is to play. It is looked for once it `isWanted`, and again for each `attempt`. */
export function useFootage(collection: Collection, photo: Photo, isWanted: boolean, attempt = 0): Footage {
  const [footage, setFootage] = useState<Footage>({});
  useEffect(() => {
    if (!isWanted) return;
    let isOver = false;
    const found = collection
      .footage(photo)
      .then(async (file) => (file instanceof Blob ? URL.createObjectURL(await typed(file)) : file))
      .catch(() => undefined);
    found.then((src) => isOver || setFootage({ src, isAway: !src }));
    return () => {
      isOver = true;
      found.then((src) => src && URL.revokeObjectURL(src));
    };
  }, [photo.id, isWanted, attempt]);
  return footage;
}

/** A browser that knows only the sound's codec plays that alone, and reports no error. */
export const showsNothing = (video: HTMLVideoElement): boolean =>
  video.error !== null || (video.readyState >= video.HAVE_CURRENT_DATA && video.videoWidth === 0);

/** A video that has left the page would go on loading, and in some browsers playing. */
export function release(video: HTMLVideoElement | null): void {
  video?.pause();
  video?.removeAttribute('src');
  video?.load();
}
