// An album as a single HTML file. It holds each picture once and runs no script.
import { toBase64 } from '@exodus/bytes/base64.js';
import { counted, formatBytes } from '../base/wording.ts';
import { nameOf, type Photo } from '../catalogue/photo.ts';
import { albumAspect, escaped, factsOf, periodOf } from './captions.ts';
import type { Draft } from './site.ts';
import type { Jpeg } from './workshop.ts';

/** What most mail services take as an attachment. */
export const MAIL_LIMIT_BYTES = 25e6;
/** A browser holds all of the file, and more, in memory. */
export const ONE_FILE_LIMIT_BYTES = 300e6;
export const TOO_LARGE_FOR_ONE_FILE = `One file holds at most ${formatBytes(ONE_FILE_LIMIT_BYTES)}. Choose smaller pictures or fewer photos, or publish a gallery.`;

const MARKUP_BYTES = { page: 5000, photo: 420 };
const BASE64_GROWTH = 4 / 3;

export const oneFileBytes = (photos: number, pictureBytes: number): number =>
  MARKUP_BYTES.page + photos * MARKUP_BYTES.photo + pictureBytes * BASE64_GROWTH;

const addressOf = (picture: Jpeg): string => `data:image/jpeg;base64,${toBase64(picture)}`;

/** `number` counts from 1. The style shows the figure full screen while the address names it. */
function figure(photo: Photo, picture: Jpeg, number: number, count: number): string {
  const { width, height } = photo;
  const step = (kind: string, target: string, name: string, sign: string) =>
    `<a class="step ${kind}" href="#${target}" aria-label="${name}">${sign}</a>`;
  return [
    `<figure id="p${number}" style="--aspect:${albumAspect(width / height)}">`,
    `<a class="open" id="t${number}" href="#p${number}">`,
    `<img decoding="async" width="${width}" height="${height}" alt="${escaped(nameOf(photo))}" src="${addressOf(picture)}"></a>`,
    number > 1 ? step('back', `p${number - 1}`, 'Previous', '‹') : '',
    number < count ? step('next', `p${number + 1}`, 'Next', '›') : '',
    step('close', `t${number}`, 'Close', '×'),
    `<figcaption>${[`${number} / ${count}`, ...factsOf(photo).map((fact) => `<bdi>${escaped(fact)}</bdi>`)].join(' · ')}</figcaption>`,
    '</figure>\n',
  ].join('');
}

export function oneFile(draft: Draft, pictures: Jpeg[], cover: Jpeg, style: string): string {
  const { photos, credits } = draft;
  const title = escaped(draft.title);
  const figures = photos.map((photo, at) => figure(photo, pictures[at] as Jpeg, at + 1, photos.length));
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="data:,">
<style>
${style}</style>
</head>
<body class="album">
<header class="album-cover" style="--cover:url(${addressOf(cover)})">
<h1><bdi>${title}</bdi></h1>
<p>${[periodOf(photos), counted(photos.length)].filter(Boolean).join(' · ')}</p>
</header>
<main class="album-rows">
${figures.join('')}</main>
${credits ? `<footer>${escaped(credits)}</footer>\n` : ''}</body>
</html>
`;
}
