import type { JSX } from 'preact';
import { onDemand } from '../../ui/on-demand.tsx';
import { importing, outcome } from './importer.ts';
import './controls/controls.css';

export { AddButtons } from './controls/add-buttons.tsx';
export { DropZone } from './controls/drop-zone.tsx';
export { Reminders } from './controls/reminders.tsx';

const Report = onDemand(async () => (await import('./controls/report.tsx')).ImportReport);

/** Its code comes while the first import runs. */
export const ImportReport = (): JSX.Element | null => (importing.value || outcome.value ? <Report /> : null);
