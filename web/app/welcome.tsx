import type { JSX } from 'preact';
import { AddButtons } from '../features/adding/controls.tsx';
import { importer } from './services.ts';

/** Five-zone frames as the app sees photos: top, right, bottom, left and centre. */
const FRAMES = [
  ['#f2a65a', '#d9704a', '#3b2f3f', '#e58650', '#ffd98a'],
  ['#6fb1f0', '#8fc0a0', '#5aa04e', '#7fb9b8', '#e5533d'],
  ['#cfe3f2', '#4f93b8', '#ead9b0', '#62a6c6', '#2f7fb0'],
];

export function Welcome(): JSX.Element {
  return (
    <main class="welcome">
      <div class="welcome-frames" aria-hidden="true">
        {FRAMES.map((colours) => (
          <i
            key={colours[0]}
            style={{ borderColor: colours.slice(0, 4).join(' '), backgroundColor: colours[4] }}
          />
        ))}
      </div>
      <h2>Find any photo by how it looks</h2>
      <p>
        Huetrail leads you to the photo you remember in a few clicks, and your photos stay on this device.
      </p>
      <AddButtons importer={importer} prominent />
      <p class="quiet">Or drop photos, folders or a ZIP anywhere on this page.</p>
    </main>
  );
}
