// What the app wires in.
export { SubjectsBanner } from './banner.tsx';
export { pictureVector, sentenceVector } from './sentences.ts';
export { subjectsRunner } from './work.ts';
