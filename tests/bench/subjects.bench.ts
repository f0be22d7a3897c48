// How right the subject labels are: against ImageNet's classes, and against people's captions of Flickr8k.
import { markdownTable } from '../../scripts/markdown-table.ts';
import { subjects } from '../../web/catalogue/subject-tree.ts';
import { labelsIn } from '../../web/catalogue/subjects.ts';
import { modelFromCache } from '../support/model.ts';
import { hasShared } from '../support/shared.ts';
import { sharedCaptions, sharedVectors } from './seeker-vectors.ts';

/** Classes that the tree holds under another name. */
const RENAMED = {
  'baby bed': 'cot',
  'bell pepper': 'pepper',
  'chain saw': 'chainsaw',
  'computer keyboard': 'keyboard',
  'cup or mug': 'cup',
  'domestic cat': 'cat',
  'giant panda': 'panda',
  golfcart: 'golf cart',
  'hat with a wide brim': 'hat',
  'head cabbage': 'cabbage',
  hotdog: 'hot dog',
  'koala bear': 'koala',
  'power drill': 'drill',
  'tv or monitor': 'television',
  vacuum: 'vacuum cleaner',
  washer: 'washing machine',
  watercraft: 'boat',
};
const CAPTION_WORDS = [
  'dog',
  'child',
  'water',
  'grass',
  'snow',
  'beach',
  'ball',
  'bicycle',
  'street',
  'swimming pool',
  'mountain',
  'running',
  'jumping',
  'forest',
  'crowd',
  'car',
  'skateboarding',
  'football',
  'swimming',
  'hat',
  'horse',
  'bird',
];
const ALSO_MEANT = { child: ['boy', 'girl'] };

if (!hasShared) {
  console.log('Skipped: this needs ../shared/photos and ../shared/subjects.');
  process.exit();
}

const label = await (await modelFromCache()).labeller();
const subjectCalled = (word) =>
  subjects.find(({ words }) => words.some((own) => own.toLowerCase() === word))?.label;
const isWithin = (inner, outer) => `${inner}/`.startsWith(`${outer}/`);

async function labelled(folder) {
  const { byName } = await sharedVectors([folder]);
  return [...byName].map(([name, vector]) => ({
    name,
    labels: labelsIn(label(vector)).map((found) => found.label),
  }));
}

/** A label that is given is right if `mayHold`, and one that `mustHold` should be given. */
function scores(cases) {
  const percent = (among, holds) => `${((100 * among.filter(holds).length) / among.length).toFixed(1)}%`;
  return [
    percent(
      cases.filter(({ isGiven }) => isGiven),
      ({ mayHold }) => mayHold,
    ),
    percent(
      cases.filter(({ mustHold }) => mustHold),
      ({ isGiven }) => isGiven,
    ),
  ];
}

const imagen = await labelled('imagen');
const classOf = (name) =>
  name
    .replace(/^n\d+_\d+_|\.jpg$/g, '')
    .replaceAll('_', ' ')
    .toLowerCase();
const classes = [...new Set(imagen.map(({ name }) => classOf(name)))].filter((name) =>
  subjectCalled(RENAMED[name] ?? name),
);
const ofClasses = classes.flatMap((wanted) => {
  const subject = subjectCalled(RENAMED[wanted] ?? wanted);
  return imagen.map(({ name, labels }) => ({
    isGiven: labels.some((given) => isWithin(given, subject)),
    mayHold: classOf(name) === wanted,
    mustHold: classOf(name) === wanted,
  }));
});

const flickr = await labelled('flickr8k');
const captions = new Map();
for (const { file, caption, lemmatised } of sharedCaptions())
  captions.set(file, [...(captions.get(file) ?? []), ` ${caption} ${lemmatised} `.toLowerCase()]);
const ofWords = CAPTION_WORDS.map((word) => {
  const subject = subjectCalled(word);
  const words = [
    ...subjects.filter(({ label }) => isWithin(label, subject)).flatMap((each) => each.words),
    ...(ALSO_MEANT[word] ?? []),
  ];
  return flickr.map(({ name, labels }) => {
    const mentions = captions
      .get(name)
      .filter((caption) => words.some((each) => caption.includes(` ${each.toLowerCase()} `))).length;
    return {
      isGiven: labels.some((given) => isWithin(given, subject)),
      mayHold: mentions >= 1,
      mustHold: mentions >= 2,
    };
  });
});

console.log(`${subjects.length} subjects. The target for imagen is 80% precision at 70% recall.\n`);
console.log(
  markdownTable([
    ['labels', 'precision', 'recall'],
    [`${classes.length} classes of imagen, ${imagen.length} photos`, ...scores(ofClasses)],
    [`${CAPTION_WORDS.length} caption words, ${flickr.length} photos`, ...scores(ofWords.flat())],
    ...CAPTION_WORDS.map((word, at) => [word, ...scores(ofWords[at])]),
  ]),
);
