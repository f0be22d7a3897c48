import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Tile } from '../../catalogue/page.ts';
import { usePictures } from './pictures.ts';
import './grid.css';

interface ThumbnailProps {
  tile: Pick<Tile, 'id'> & Partial<Tile>;
  /** For a picture beside words that already name it. */
  decorative?: boolean;
  /** At most 80 px long, where the rendition is sharp enough. */
  small?: boolean;
}

/** Fills its parent, or takes `object-fit: contain`: with the photo's mean colour at once, then the picture. */
export function Thumbnail({ tile: { id, name, colour }, decorative, small }: ThumbnailProps): JSX.Element {
  const pictures = usePictures();
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const kind = small ? 'rendition' : 'thumbnail';
    let isShown = true;
    const draw = () => {
      if (!isShown) return;
      const bitmap = pictures.best(id);
      if (bitmap) Object.assign(element, { width: bitmap.width, height: bitmap.height });
      // The hint keeps it a plain bitmap, which is cheaper to make than a layer of its own.
      const context = () => element.getContext('2d', { willReadFrequently: true });
      if (bitmap) context()?.drawImage(bitmap, 0, 0);
      else if (element.hasAttribute('data-drawn')) context()?.clearRect(0, 0, element.width, element.height);
      element.toggleAttribute('data-drawn', Boolean(bitmap));
    };
    draw();
    if (!pictures.has(kind, id)) pictures.load(kind, id).then(draw);
    return () => {
      isShown = false;
    };
  }, [pictures, pictures.version.value, id, small]);
  const naming = decorative ? { 'aria-hidden': true } : { role: 'img' as const, 'aria-label': name };
  return (
    <canvas ref={canvas} class="thumbnail" data-photo={id} style={{ backgroundColor: colour }} {...naming} />
  );
}
