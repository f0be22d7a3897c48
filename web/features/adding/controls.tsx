import './controls/controls.css';

export { AddButtons } from './controls/add-buttons.tsx';
export { DropZone } from './controls/drop-zone.tsx';
export { Reminders } from './controls/reminders.tsx';
export { ImportReport } from './controls/report.tsx';
