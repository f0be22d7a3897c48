import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Batch } from './batches.ts';
import { Sheet } from './sheet.tsx';

const FIRST_OFFERS = 5;

/** A line for each batch, which opens its sheet. */
export function BatchOffers({ batches }: { batches: Batch[] }): JSX.Element {
  // The sheet holds on to its batch, so nothing joins it unseen while it is open.
  const [opened, setOpened] = useState<Batch>();
  const [limit, setLimit] = useState(FIRST_OFFERS);
  return (
    <>
      {batches.length > 0 && (
        <ul class="duplicates-batches" aria-label="All at once">
          {batches.slice(0, limit).map((batch) => (
            <li key={batch.title}>
              <p>{batch.title}</p>
              <button
                type="button"
                class="button"
                aria-label={`Look over: ${batch.title}`}
                onClick={() => setOpened(batch)}
              >
                Look over
              </button>
            </li>
          ))}
          {batches.length > limit && (
            <li>
              <button type="button" class="button plain" onClick={() => setLimit(limit * 4)}>
                Show more folders
              </button>
            </li>
          )}
        </ul>
      )}
      {opened && <Sheet batch={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}
