// What the user has set in the dialog. It lasts for the visit, so that closing the dialog loses nothing.
import { signal } from '@preact/signals';
import type { PhotoId } from '../../catalogue/photo.ts';
import type { SiteOptions } from '../../site/site.ts';

export const UNTITLED = 'Photos';

/** Without a side, the site gets the largest that fits. */
export type Wishes = Omit<SiteOptions, 'side'> & { side?: number };

export const wishes = signal<Wishes>({ kind: 'gallery', title: '', withNames: false, withDates: false });

export function wish(change: Partial<Wishes>): void {
  wishes.value = { ...wishes.value, ...change };
}

/** A photo that was unticked stays so in every set that holds it. */
export const unticked = signal<ReadonlySet<PhotoId>>(new Set());

/** Unlike the rest, it is forgotten with the dialog, so that a new selection is offered first. */
export const sourceName = signal<string | undefined>(undefined);
