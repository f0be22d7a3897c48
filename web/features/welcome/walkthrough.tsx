import { Check, EqualApproximately } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type Look, Scene } from './scene.tsx';

const STAGE_MS = 2800;

const look = (sky: string, ground: string, horizon: number, thing?: Look['thing'], sun?: number): Look => ({
  sky,
  ground,
  horizon,
  thing,
  sun,
});

/** Each screen of tiles, and the one that is pressed on it. */
const STAGES = [
  {
    words: 'Pick the nearest to the one you remember',
    pressed: 6,
    tiles: [
      look('#8cc5f5', '#67ad52', 20, 'tree'),
      look('#dfe9f2', '#fafcff', 19, 'hills'),
      look('#2b3a67', '#1a2340', 24, 'city', 33),
      look('#a9dcf0', '#ecd9a8', 18),
      look('#c9ced3', '#8fa86a', 21, 'house'),
      look('#bfe3c0', '#3d7d48', 14, 'hills'),
      look('#f6a04d', '#5b3550', 20, 'hills', 17),
      look('#7fb8e8', '#2d74b0', 19, 'boat'),
    ],
  },
  {
    words: 'The page follows your pick',
    pressed: 1,
    tiles: [
      look('#f6a04d', '#5b3550', 20, 'hills', 17),
      look('#f58a52', '#8d4562', 19, undefined, 26),
      look('#f9b95c', '#6a4a3a', 22, 'tree', 12),
      look('#ee7a5a', '#3a2945', 24, 'city', 21),
      look('#fbc476', '#9a5a48', 21, 'house', 30),
      look('#e9806e', '#4b3156', 18, 'hills', 34),
      look('#f7ae62', '#7a4a3f', 23, undefined, 8),
      look('#f3955a', '#4f3040', 21, 'tree', 18),
    ],
  },
  {
    words: 'There it is, in two clicks',
    pressed: 2,
    tiles: [
      look('#f58a52', '#8d4562', 19, undefined, 26),
      look('#f79a58', '#a04f62', 20, undefined, 12),
      look('#f8924e', '#97486a', 21, 'boat', 29),
      look('#f07f5e', '#7d4068', 17, undefined, 20),
      look('#fba863', '#aa5a66', 22, undefined, 32),
      look('#ec7664', '#743d66', 20, undefined, 9),
      look('#f9b070', '#9c5570', 18, undefined, 24),
      look('#f28857', '#864560', 23, undefined, 16),
    ],
  },
];

/** Acts out a search. For those who want less motion, it stays at its first screen. */
export function Walkthrough(): JSX.Element {
  const [step, setStep] = useState(0);
  useEffect(() => {
    if (matchMedia('(prefers-reduced-motion: reduce)').matches) return;
    const timer = setInterval(() => setStep((last) => (last + 1) % STAGES.length), STAGE_MS);
    return () => clearInterval(timer);
  }, []);
  const { words, pressed, tiles } = STAGES[step] as (typeof STAGES)[number];
  const isFound = step === STAGES.length - 1;
  return (
    <div
      class="walkthrough"
      role="img"
      aria-label="Picking a sunset, and then one over the sea, finds a boat at sunset"
    >
      <div key={step} class="walkthrough-tiles" data-found={isFound || undefined}>
        {tiles.map((tile, index) => (
          <div key={index} data-pressed={index === pressed || undefined} style={{ '--index': index }}>
            <Scene {...tile} />
            {index === pressed && (
              <b>
                {isFound ? (
                  <>
                    <Check /> Found
                  </>
                ) : (
                  <>
                    <EqualApproximately /> More like
                  </>
                )}
              </b>
            )}
          </div>
        ))}
      </div>
      <p class="quiet">{words}</p>
    </div>
  );
}
