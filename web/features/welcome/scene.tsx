import type { JSX } from 'preact';

export interface Look {
  sky: string;
  ground: string;
  /** How far down the ground begins, of 30. */
  horizon: number;
  sun?: number;
  thing?: keyof typeof THINGS;
}

const THINGS = {
  boat: { fill: '#241b33', d: 'M13 21h14l-2.5 3h-9zM20.5 7v13H26zM19.5 10v10H15z' },
  hills: { fill: '#0004', d: 'M0 30V19l9-8 7 7 9-10 15 13v9z' },
  tree: { fill: '#1f5130', d: 'M27 25v-5h-5l6-14 6 14h-5v5z' },
  house: { fill: '#c9472f', d: 'M8 25v-8l6-6 6 6v8h-4v-5h-4v5z' },
  city: { fill: '#11182c', d: 'M3 30V14h6v5h3V8h7v13h3v-9h6v5h3v-3h6v16z' },
};

/** A drawn stand-in for a photo. */
export const Scene = ({ sky, ground, horizon, sun, thing }: Look): JSX.Element => (
  <svg viewBox="0 0 40 30" aria-hidden="true">
    <rect width="40" height="30" fill={sky} />
    {sun && <circle cx={sun} cy={horizon - 4} r="4.5" fill="#fff3c4" />}
    <rect y={horizon} width="40" height="30" fill={ground} />
    {thing && <path {...THINGS[thing]} />}
  </svg>
);
