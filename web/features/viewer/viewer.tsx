import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useModal } from '../../ui/dialog.tsx';
import type { TileList } from '../../ui/grid/tile-list.ts';
import { useWalk } from '../../walk/walk.ts';
import { PhotoFacts } from './photo-facts.tsx';
import { Slides } from './slides.ts';
import './viewer.css';

export function Viewer({ tiles, position }: { tiles: TileList; position: number }): JSX.Element {
  const walk = useWalk();
  const dialog = useModal();
  const stage = useRef<HTMLDivElement>(null);
  const [slides, setSlides] = useState<Slides>();
  useLayoutEffect(() => {
    const opened = new Slides(stage.current as HTMLElement, walk.collection, tiles, position);
    setSlides(opened);
    return () => opened.close();
  }, [walk, tiles, position]);
  const close = () => {
    walk.viewing.value = undefined;
  };
  const slide = slides?.current.value;
  return (
    <dialog ref={dialog} class="viewer" aria-label="Viewer" onClose={close}>
      <button type="button" class="button plain viewer-close" aria-label="Close" onClick={close}>
        <X />
      </button>
      <div ref={stage} class="viewer-stage" />
      <div class="viewer-side">
        {slide && (
          <PhotoFacts key={slide.photo.id} slide={slide} onReconnect={() => slides.retry()} onClose={close} />
        )}
      </div>
    </dialog>
  );
}
