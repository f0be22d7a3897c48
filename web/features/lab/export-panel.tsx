import { Download } from 'lucide-preact';
import type { JSX } from 'preact';
import type { KeySettings } from '../../catalogue/photo.ts';
import { saveFile } from '../../jobs/save-file.ts';
import { useJob } from '../../ui/use-job.ts';
import { inLab } from './in-lab.ts';
import { shownPhotos } from './shown-photos.ts';
import type { ExportFormat } from './worker/exports.ts';

const offers: { format: ExportFormat; title: string; file: string }[] = [
  { format: 'cxt', title: 'Context as .cxt', file: 'context.cxt' },
  { format: 'csv', title: 'Context as CSV', file: 'context.csv' },
  { format: 'dot', title: 'Lattice as DOT', file: 'lattice.dot' },
];

export function ExportPanel({
  settings,
  maxNodes,
}: {
  settings: KeySettings;
  maxNodes: number;
}): JSX.Element {
  const job = useJob('Export', 'quiet');
  const save = (format: ExportFormat, file: string) =>
    job.start(async ({ signal }) => {
      const filed = await shownPhotos();
      // A table has no place for a title, so every file's name tells the rule too.
      const name = file.replace('.', `-${settings.rule}-${settings.low}-${settings.high}.`);
      await saveFile(name, await inLab(signal, (jobs) => jobs.export(format, filed, settings, maxNodes)));
    });
  return (
    <div class="lab-export stack">
      <h3>Export</h3>
      <p class="quiet">
        Your library under the keys that it is filed by, for other tools. The files hold your photos’ names,
        and their folders where names repeat. Folders that you left out stay out.
      </p>
      <div class="row">
        {offers.map(({ format, title, file }) => (
          <button
            key={format}
            type="button"
            class="button"
            onClick={() => job.running || save(format, file)}
            aria-disabled={job.running}
          >
            <Download /> {title}
          </button>
        ))}
        {job.running && <progress aria-label="Export" />}
      </div>
      {job.problem && (
        <p class="error" role="alert">
          {job.problem}
        </p>
      )}
    </div>
  );
}
