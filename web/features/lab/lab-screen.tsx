import { proxy } from 'comlink';
import type { JSX } from 'preact';
import { useEffect, useId, useRef, useState } from 'preact/hooks';
import type { Measures } from '#wasm/lab';
import type { KeySettings } from '../../catalogue/photo.ts';
import { library } from '../../library/library.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { useJob } from '../../ui/use-job.ts';
import { checkExperiment, DEFAULT_NODE_LIMIT, type Experiment, type Results } from './experiment.ts';
import { ExperimentForm } from './experiment-form.tsx';
import { ExportPanel } from './export-panel.tsx';
import { inLab } from './in-lab.ts';
import { ResultsView } from './results-view.tsx';
import { shownPhotos } from './shown-photos.ts';
import './lab.css';

export function LabScreen({ onClose }: { onClose(): void }): JSX.Element {
  const size = library.size.value;
  const keySettings = library.keySettings.value;
  return size && keySettings ? (
    <Lab size={size} settings={keySettings} onClose={onClose} />
  ) : (
    <Dialog title="Lab" onClose={onClose}>
      <p>The lab measures the lattice of your library. Add some photos first.</p>
    </Dialog>
  );
}

interface LabProps {
  size: number;
  settings: KeySettings;
  onClose(): void;
}

function Lab({ size, settings, onClose }: LabProps): JSX.Element {
  const [experiment, setExperiment] = useState<Experiment>({
    low: settings.low,
    high: settings.high,
    photos: size,
    shuffled: false,
    separateChannels: false,
    controls: true,
    maxNodes: DEFAULT_NODE_LIMIT,
  });
  const [results, setResults] = useState<Results & { experiment: Experiment }>();
  const [own, setOwn] = useState<Measures>();
  const job = useJob('Lab run', 'quiet');
  const formId = useId();

  const run = () =>
    job.start(async ({ signal }) => {
      checkExperiment(experiment);
      const show = (latest: Results) => {
        if (!signal.aborted) setResults({ ...latest, experiment });
      };
      show({ curves: [], progress: 0 });
      const { descriptions, keys } = await shownPhotos();
      let ended = false;
      // Reports travel apart from the answer, and the last may come after it.
      const report = proxy((latest: Results) => void (ended || show(latest)));
      const curves = await inLab(signal, async (jobs) => {
        setOwn(await jobs.measure(keys, experiment.maxNodes));
        return jobs.run(descriptions, experiment, report);
      });
      ended = true;
      show({ curves, progress: 1 });
    });
  useEffect(run, []);

  const runButton = useRef<HTMLButtonElement>(null);
  const cancel = () => {
    job.cancel();
    runButton.current?.focus();
  };
  const actions = (
    <>
      {job.running && <progress class="lab-progress" aria-label="Lab run" value={results?.progress ?? 0} />}
      <p class="lab-outcome" aria-live="polite">
        {job.problem && <span class="error">{job.problem}</span>}
        {job.cancelled && 'Cancelled. The curves so far are shown.'}
      </p>
      {job.running && (
        <button type="button" class="button" onClick={cancel}>
          Cancel
        </button>
      )}
      <button ref={runButton} type="submit" class="button primary" form={formId}>
        Run
      </button>
    </>
  );
  return (
    <Dialog title="Lab" wide actions={actions} onClose={onClose}>
      <div class="lab">
        <p class="quiet">
          Builds the lattice of your photos under each key rule, one photo at a time, and draws Figures 6 to 9
          of the paper behind Huetrail (Loisant and others, 2005). Your library is not changed.
        </p>
        <ExperimentForm id={formId} experiment={experiment} onChange={setExperiment} onSubmit={run} />
        {results && <ResultsView run={{ ...results, isCancelled: results.progress < 1 }} own={own} />}
        <ExportPanel settings={settings} maxNodes={experiment.maxNodes} />
      </div>
    </Dialog>
  );
}
