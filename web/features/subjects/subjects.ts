// What the app wires in.
import type { PhotoId } from '../../catalogue/photo.ts';
import { photosOnScreen } from '../../walk/on-screen.ts';
import type { Walk } from '../../walk/walk.ts';
import { keepSubjectsUpToDate } from './job.ts';

export { SubjectsBanner } from './banner.tsx';
export { pictureVector, sentenceVector } from './sentences.ts';

/** The user's picks come first, since the page is ranked by them, and then what is on screen. */
export function startSubjects(walk: Walk): void {
  const picks = (): PhotoId[] =>
    walk.latest.steps.flatMap((step) => (step.kind === 'pick' ? step.photo : []));
  keepSubjectsUpToDate(() => [...picks(), ...photosOnScreen()]);
}
