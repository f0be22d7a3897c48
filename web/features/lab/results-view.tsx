import { Download } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Measures } from '#wasm/lab';
import { saveFile } from '../../jobs/save-file.ts';
import { type Curve, type Run, stopMessages, titleOf } from './experiment.ts';
import { captionOf, drawFigure, type Figure, figureFile, figures, fileNameFor, lookOf } from './figures.ts';
import { CURVES_FILE, curvesCsv, libraryRow, summaryHeadings, summaryRow } from './tables.ts';

function SaveButton(props: { format: string; of: string; disabled: boolean; onClick(): void }): JSX.Element {
  const { format, of, ...rest } = props;
  return (
    <button type="button" class="button plain" aria-label={`Save ${format} of ${of}`} {...rest}>
      <Download /> Save {format}
    </button>
  );
}

function Chart({ figure, run }: { figure: Figure; run: Run }): JSX.Element {
  const { curves } = run;
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry?.contentRect.width ?? 0)));
    observer.observe(frame.current as Element);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (width > 0) frame.current?.replaceChildren(drawFigure(figure, curves, width));
  }, [figure, curves, width]);
  return (
    <div>
      <div class="lab-heading">
        <h3>{captionOf(figure)}</h3>
        <SaveButton
          format="SVG"
          of={`Figure ${figure.number}`}
          disabled={curves.length === 0}
          onClick={() => saveFile(fileNameFor(figure), figureFile(figure, run, document))}
        />
      </div>
      <div ref={frame} class="lab-chart" role="img" aria-label={`${figure.title} against photos inserted`} />
    </div>
  );
}

function Summary({ curves, own }: { curves: Curve[]; own?: Measures }): JSX.Element {
  const [ownTitle, ...ownCells] = own ? libraryRow(own) : [];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: on a phone it scrolls, and must do so by keyboard too
    <section class="lab-table" aria-label="Results by rule" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {summaryHeadings.map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {curves.map((curve) => {
            const [title, ...cells] = summaryRow(curve, curves);
            const { stroke, width, dashes } = lookOf(curve);
            return (
              <tr key={titleOf(curve)} class={curve.isControl ? 'quiet' : undefined}>
                <th scope="row">
                  <svg width="22" height="10" aria-hidden="true">
                    <path d="M0,5h22" stroke={stroke} stroke-width={width} stroke-dasharray={dashes} />
                  </svg>
                  {title}
                </th>
                {cells.map((cell, column) => (
                  <td key={column}>{cell}</td>
                ))}
              </tr>
            );
          })}
          {own && (
            <tr>
              <th scope="row">{ownTitle}</th>
              {ownCells.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          )}
        </tbody>
      </table>
    </section>
  );
}

/** The table doubles as the figures' legend. */
export function ResultsView({ run, own }: { run: Run; own?: Measures }): JSX.Element {
  const { curves } = run;
  const stops = stopMessages(curves, run.experiment.maxNodes);
  return (
    <>
      <div>
        <div class="lab-heading">
          <h3>Results</h3>
          <SaveButton
            format="CSV"
            of="the curves"
            disabled={curves.length === 0}
            onClick={() => saveFile(CURVES_FILE, curvesCsv(run))}
          />
        </div>
        <Summary curves={curves} own={own} />
        {own && (
          <p class="lab-note quiet">
            Each rule files your photos afresh. Your library’s own keys were chosen as its photos came, some
            perhaps since removed, so its lattice can differ. It is the one that is exported.
          </p>
        )}
        {curves.some(({ isControl }) => isControl) && (
          <p class="lab-note quiet">
            A control is the constant threshold that keeps as many labels a photo as its rule.
          </p>
        )}
      </div>
      {stops.length > 0 && (
        <div class="lab-stops" role="alert">
          {stops.map((message) => (
            <p key={message}>{message}</p>
          ))}
        </div>
      )}
      <div class="lab-figures">
        {figures.map((figure) => (
          <Chart key={figure.number} figure={figure} run={run} />
        ))}
      </div>
    </>
  );
}
