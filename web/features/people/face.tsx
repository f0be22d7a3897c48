import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { thumbnailType } from '../../base/bytes.ts';
import type { Box } from '../../catalogue/people.ts';
import { service } from '../../library/connection.ts';
import type { FaceRef } from '../../store/people/census.ts';
import type { FacePicture } from '../../store/people/pictures.ts';
import { reportFailure } from '../../ui/notice.tsx';
import './people.css';

const WHOLE: Box = { left: 0, top: 0, right: 1, bottom: 1 };

let batch: { faces: FaceRef[]; pictures: Promise<(FacePicture | undefined)[]> } | undefined;

/** Those that come into view together are read together. */
async function pictureOf(face: FaceRef): Promise<FacePicture | undefined> {
  if (!batch) {
    const faces: FaceRef[] = [];
    const pictures = new Promise((resolve) => setTimeout(resolve)).then(() => {
      batch = undefined;
      return service.facePictures(faces);
    });
    batch = { faces, pictures };
  }
  const at = batch.faces.push(face) - 1;
  return (await batch.pictures)[at];
}

function styleFor({ left, top, right, bottom }: Box): Record<string, string> {
  const [across, down] = [100 / (right - left), 100 / (bottom - top)];
  return { width: `${across}%`, height: `${down}%`, left: `${-left * across}%`, top: `${-top * down}%` };
}

/** A round picture of a face, or the first letter of a person who has none. */
export function Face({ face, name = '' }: { face?: FaceRef; name?: string }): JSX.Element {
  const element = useRef<HTMLSpanElement>(null);
  const [shown, setShown] = useState<{ url: string; square: Box }>();
  useEffect(() => {
    if (!face) return;
    let [url, isWanted] = ['', true];
    const show = (picture?: FacePicture) => {
      if (!picture || !isWanted) return;
      url = URL.createObjectURL(new Blob([picture.bytes], { type: thumbnailType(picture.bytes) }));
      setShown({ url, square: picture.square ?? WHOLE });
    };
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      pictureOf(face).then(show, reportFailure);
    });
    observer.observe(element.current as Element);
    return () => {
      isWanted = false;
      observer.disconnect();
      URL.revokeObjectURL(url);
    };
  }, [face?.id, face?.place]);
  return (
    <span ref={element} class="face" aria-hidden="true">
      {face ? shown && <img src={shown.url} alt="" style={styleFor(shown.square)} /> : [...name][0]}
    </span>
  );
}
