// A plain page is well-formed XHTML that also reads as HTML, so it needs no media type that a host may lack.
import type { PlainLattice } from '#wasm/publish';
import { counted, countedWithVideos, formatNumber, formatSeconds } from '../base/wording.ts';
import { labelName } from '../catalogue/label-names.ts';
import type { Paint } from '../catalogue/page.ts';
import { nameOf, type Photo } from '../catalogue/photo.ts';
import { isZone, partsOf } from '../catalogue/query.ts';
import { escaped, factsOf } from './captions.ts';
import { CREDITS_PATH, picturePath, thumbnailPath, videoPath } from './gallery-format.ts';
import { PLAIN_STYLE_PATH } from './kit.ts';
import type { Draft } from './site.ts';

type PlainPage = ReturnType<PlainLattice['page']>;

const PAGES_PER_FOLDER = 1000;
const TILE_HEIGHT = 128;
const SAMPLE_HEIGHT = 80;
/** Only extreme strips are cropped. */
const WIDEST_TILE = 3;
const WIDEST_SAMPLE = 1.5;

export const pagePath = (node: number): string =>
  node === 0 ? 'index.html' : `lattice/${Math.floor(node / PAGES_PER_FOLDER)}/${node}.html`;

const isSubject = (label: string): boolean => partsOf(label).kind === 'subject';

const section = (name: string, body: string): string =>
  body &&
  `<section class="${name.toLowerCase()}" aria-label="${name}">\n<h2>${name}</h2>\n${body}</section>\n`;

const list = (kind: string, items: string[]): string =>
  items.length > 0
    ? `<ul class="${kind}">\n${items.map((item) => `<li>${item}</li>\n`).join('')}</ul>\n`
    : '';

/** Returns the function that writes a node's page. */
export function pageWriter(
  draft: Draft,
  palette: Paint[],
  minExtent: number,
): (node: number, page: PlainPage) => string {
  const title = escaped(draft.title);
  const colours = new Map(palette.map(({ name, rgb }) => [name, `rgb(${rgb.join(',')})`]));
  const videos = draft.photos.filter(({ video }) => video).length;
  const photoAt = (index: number) => draft.photos[index] as Photo;

  const swatch = (label = ''): string => {
    const { kind, value } = partsOf(label);
    return isZone(kind) ? `<i class="${kind}" style="color:${colours.get(value)}"></i>` : '';
  };

  return (node, page) => {
    const root = node === 0 ? '' : '../../';

    const image = (photo: Photo, height: number, widest: number, alt: string): string => {
      const width = Math.round(height * Math.min(widest, Math.max(1 / widest, photo.width / photo.height)));
      // Here the attribute comes before `src`, or Firefox fetches the picture at once.
      return `<img loading="lazy" src="${root}${thumbnailPath(photo.id)}" width="${width}" height="${height}" alt="${alt}"/>`;
    };

    const tile = (index: number): string => {
      const photo = photoAt(index);
      const facts = factsOf(photo).map(escaped);
      // A screen reader has the same from the picture's text and the link's title.
      const caption = facts.map((fact) => `<span aria-hidden="true">${fact}</span>`).join('');
      const hint = caption && ` title="${facts.join(', ')}"`;
      const { id, video } = photo;
      const target = video ? videoPath(id, video) : (draft.side > 0 ? picturePath : thumbnailPath)(id);
      const length = video ? `<b>▶\uFE0E ${formatSeconds(video.seconds)}</b>` : '';
      const picture = image(photo, TILE_HEIGHT, WIDEST_TILE, escaped(nameOf(photo)));
      return `<a href="${root}${target}"${hint}>${picture}${length}${caption}</a>`;
    };

    const card = (
      { node: to, count, change, samples }: PlainPage['children'][number],
      isParent: boolean,
    ): string => {
      const pictures = Array.from(samples, (index) =>
        image(photoAt(index), SAMPLE_HEIGHT, WIDEST_SAMPLE, ''),
      );
      // Beside a subject, the colours that happen to come with it would only bury it.
      const named = change.some(isSubject) ? change.filter(isSubject) : change;
      const words = `${isParent ? 'without ' : ''}${escaped(named.map(labelName).join('; '))}`;
      const caption = `${isParent ? '' : swatch(change[0])}<b>${formatNumber(count)}</b> ${words}`;
      return `<a href="${root}${pagePath(to)}">${pictures.join('')}<span>${caption}</span></a>`;
    };

    const childCards = (areSubjects: boolean): string =>
      list(
        areSubjects ? 'cards subjects' : 'cards',
        page.children
          .filter(({ change: [first = ''] }) => isSubject(first) === areSubjects)
          .map((child) => card(child, false)),
      );

    const shown = [...page.own, ...page.below];
    const rest =
      shown.length < page.count
        ? `<p>${formatNumber(shown.length)} of ${counted(page.count)}. The narrower groups lead to the others.</p>\n`
        : '';
    const cut =
      node === 0 && minExtent > 1
        ? `<p>Groups of fewer than ${counted(minExtent)} have no page. Their photos are on the pages just above them.</p>\n`
        : '';
    return `<!DOCTYPE html>
<html xmlns="http://www.w3.org/1999/xhtml" lang="en" xml:lang="en">
<head>
<meta charset="UTF-8"/>
<meta name="viewport" content="width=device-width, initial-scale=1"/>
<title>${title}</title>
<link rel="icon" href="${root}icon.svg"/>
<link rel="stylesheet" href="${root}${PLAIN_STYLE_PATH}"/>
</head>
<body>
<header>
<h1><bdi>${title}</bdi></h1>
<p>${node === 0 ? countedWithVideos(page.count, videos) : counted(page.count)}</p>
${list(
  'labels',
  page.labels.map((label) => swatch(label) + escaped(labelName(label))),
)}${node === 0 ? '' : `<a href="${root}index.html">Start over</a>\n`}</header>
<main>
${section(
  'Broader',
  list(
    'cards',
    page.parents.map((parent) => card(parent, true)),
  ),
)}\
${section('Photos', list('tiles', shown.map(tile)) + rest)}\
${section('Narrower', childCards(true) + childCards(false) + cut)}\
</main>
${draft.credits ? `<footer><a href="${root}${CREDITS_PATH}">Credits</a></footer>\n` : ''}\
</body>
</html>
`;
  };
}
