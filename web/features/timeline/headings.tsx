import { CircleCheck } from 'lucide-preact';
import type { JSX } from 'preact';
import { formatDate, formatDays } from '../../base/dates.ts';
import { counted, countedWithVideos } from '../../base/wording.ts';
import type { Section, Span } from '../../catalogue/timeline.ts';
import type { Heading } from '../../ui/grid/types.ts';
import { reportFailure } from '../../ui/notice.tsx';

const HEIGHTS = { month: 52, event: 36, day: 42 };
const DAY_LENGTH = '2019-07-14'.length;

export const monthTitle = (month: string): string => (month ? formatDate(month) : 'Undated');

function dayTitle({ earliest, latest, count }: Span): string {
  if (earliest.length === DAY_LENGTH) return formatDays(earliest, latest);
  return earliest
    ? `Some time in ${formatDate(earliest)}`
    : `${counted(count)} with no date in file, name or sidecar`;
}

/** `onSelect` ticks a day or an event, or unticks one that is wholly ticked. */
export function headingsOf(
  sections: Section[],
  videosIn: (span: Span) => number,
  onSelect: (span: Span) => Promise<void>,
): Heading[] {
  const select = (span: Span, name: string): JSX.Element => (
    <button
      type="button"
      class="button plain"
      aria-label={`Select ${name}`}
      title={`Select ${counted(span.count)}`}
      onClick={() => onSelect(span).catch(reportFailure)}
    >
      <CircleCheck />
    </button>
  );
  return sections.flatMap((section) => {
    const { from: position, month, event } = section;
    const isWholeEvent = event?.to === section.to;
    const headings: Heading[] = [];
    const add = (kind: keyof typeof HEIGHTS, content: () => JSX.Element) =>
      headings.push({
        position,
        height: HEIGHTS[kind],
        content: () => <div class={`timeline-heading timeline-${kind}`}>{content()}</div>,
      });
    if (month !== undefined) {
      add('month', () => <h2>{monthTitle(month)}</h2>);
    }
    if (event) {
      add(isWholeEvent ? 'day' : 'event', () => (
        <>
          <h3 class="timeline-name">
            <bdi>{event.name}</bdi>
          </h3>
          <p class="quiet">
            {dayTitle(event)} · {countedWithVideos(event.count, videosIn(event))}
          </p>
          {select(event, event.name)}
        </>
      ));
    }
    if (!isWholeEvent) {
      add('day', () => (
        <>
          <h3>{dayTitle(section)}</h3>
          {select(section, dayTitle(section))}
        </>
      ));
    }
    return headings;
  });
}
