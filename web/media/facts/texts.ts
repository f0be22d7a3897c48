// What people wrote, told from what cameras and programs fill the same fields with.
import type { WrittenPlace } from '../../catalogue/photo.ts';
import { namedAsPicture } from '../names.ts';

/** IPTC's limit for a caption. */
export const MAX_CAPTION_LENGTH = 2000;
const MAX_NAME_LENGTH = 200;
const MAX_PEOPLE = 200;

const STOCK_TEXT = new RegExp(
  [
    // "OLYMPUS DIGITAL CAMERA", "KODAK Digital Still Camera", "SONY DSC", "<Samsung D60 / Kenox D60>"
    '^(?!(my|our|an?|the|new|old|first) )([\\w-]+ ){0,2}digital (still |video )?(camera|image)$',
    '^(sony dsc|lg electronics|samsung( csc| techwin.*)?|exif_\\w+|minolta dsc|dcf .*|digimax.*|< ?(digimax|samsung|kenox|vluu)[^<>]*>)$',
    '^(default|untitled|no ?name|none|null|unknown|image|picture|photo|screenshot|user comments?|binary comment|jpeg|my beautiful picture|camera|ascii|unicode)$',
    // The shooting modes of Huawei's phones.
    '^(cof|cof_\\w+|dav|dav_\\w+|sdr|sdr_\\w+|hdr|hdrpl|mde|rhdr|rbt|rbsh|rpt|rptnb|ptr|ptfbty|fbt|fbtmdn|bty|btf|btr|bst|bsh|burst|dig|edf|mmexport|nfd|nor|oznor\\w*|ozedf|qrf|smart|srf|vivi)$',
    '^(created (with|by) (the )?gimp|processed with \\S+( with .* preset)?|lead technologies.*|created by (gd|accusoft).*|creator: gd-jpeg.*|file written by adobe.*|acd systems digital imaging|made with \\S+ \\(\\S+\\))\\.?$',
    // A file's name or path, without its extension too.
    '^dcim[\\\\/\\d]|^_?(img|dsc|dscn|dscf|pxl|dji|gopr|pict|imgp|mg|sam|p)[-_ ]?\\d{4,}[-_\\d]*$',
  ].join('|'),
  'i',
);
/** Settings as "filter: 0; jpegRotation: 90;", JSON, markup of a program, or a run of digits and codes. */
const MACHINE_TEXT = /^\s*[{[]\s*["{]|^<\?xml|([\w-]+ ?[:=] ?[^\s;,=]*[;,\s]+){3}|^\S*\d\S{24,}$|\ufffd/;

const cleaned = (text: string, length: number): string =>
  text
    .slice(0, length)
    .toWellFormed()
    .replace(/\r\n?/g, '\n')
    .replace(/[^\S\n]+|(?!\n)\p{Cc}/gu, ' ')
    .trim()
    .normalize();

export const oneLine = (text = ''): string | undefined =>
  cleaned(text, MAX_NAME_LENGTH).replace(/\s+/g, ' ') || undefined;

/** A title or caption, unless it is a camera's or a program's. */
export function writtenText(given = ''): string | undefined {
  const text = given && cleaned(given, MAX_CAPTION_LENGTH);
  const isFileName = !text.includes(' ') && namedAsPicture(text);
  return /[\p{L}\p{N}\p{So}]/u.test(text) && !STOCK_TEXT.test(text) && !isFileName ? text : undefined;
}

/** The same for a comment, where phones leave far more notes than people do. */
export function writtenComment(given = ''): string | undefined {
  const text = given.slice(0, MAX_CAPTION_LENGTH);
  const isNote = MACHINE_TEXT.test(text) || /(?![\t\n\r])\p{Cc}/u.test(text) || !/\p{L}{2}/u.test(text);
  return isNote ? undefined : writtenText(text);
}

/** Programs give these to a face that nobody has named. */
export const nameOfPerson = (given?: string): string | undefined =>
  /^\s*(unknown|unnamed|ignored|_unknown_|f{16})\s*$/i.test(given ?? '') ? undefined : oneLine(given);

/** The first spelling of each. */
export function distinctPeople(given: (string | undefined)[]): string[] | undefined {
  const names = new Map<string, string>();
  for (const name of given.map(nameOfPerson))
    if (name && names.size < MAX_PEOPLE && !names.has(name.toLowerCase()))
      names.set(name.toLowerCase(), name);
  return names.size > 0 ? [...names.values()] : undefined;
}

export function writtenPlace(given: WrittenPlace): WrittenPlace | undefined {
  const parts = Object.entries(given).flatMap(([part, text]) =>
    oneLine(text) ? [[part, oneLine(text)]] : [],
  );
  return parts.length > 0 ? Object.fromEntries(parts) : undefined;
}
