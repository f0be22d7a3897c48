// The lists of Apple's privacy export: "Photo Details.csv", with a row for each photo, and one for each album.
import Papa from 'papaparse';
import { fileNameOf } from '../../catalogue/photo.ts';
import { dateOfFields, hourOf } from '../facts/dates.ts';
import { oneLine } from '../facts/texts.ts';
import { namedAsPicture } from '../names.ts';
import { type RowFacts, type SidecarFacts, unreadable } from './sidecar-facts.ts';
import { rowKeyOf } from './sidecars-for.ts';

const MONTHS = 'janfebmaraprmayjunjulaugsepoctnovdec';
/** "Saturday March 10,2018 11:40 AM GMT". */
const TIME = /([a-z]{3})[a-z]* (\d\d?), ?(\d{4}) (\d\d?):(\d\d) ([AP])M (?:GMT|UTC)$/i;

function instantOf(text = ''): number | undefined {
  const [, month = '', day, year, hour, minute, half] = TIME.exec(text.replace(/\s+/g, ' ')) ?? [];
  const number = String(MONTHS.indexOf(month.toLowerCase()) / 3 + 1);
  const time = dateOfFields([year, number, day, hourOf(hour, half), minute]);
  return time?.includes('T') ? Date.parse(`${time}Z`) : undefined;
}

/** Undefined for a cell that is cut off or holds something else. */
const flagOf = (cell = ''): boolean | undefined =>
  /^(yes|true|1)$/i.test(cell) || (/^(no|false|0)$/i.test(cell) ? false : undefined);

export function appleFacts(path: string, text: string): SidecarFacts {
  const { data: lines, errors } = Papa.parse<string[]>(text, {
    skipEmptyLines: 'greedy',
    transform: (it) => it.trim(),
  });
  const start = lines.findIndex((line) => line.some((cell) => cell.toLowerCase() === 'imgname'));
  const header = lines[start]?.map((cell) => cell.toLowerCase()) ?? [];
  const rows: Record<string, RowFacts> = {};
  let isWhole = start >= 0 && lines.length > start + 1 && !errors.some(({ type }) => type === 'Quotes');
  for (const line of lines.slice(start + 1)) {
    const cell = (name: string) => line[header.indexOf(name)];
    const [hidden, deleted] = [flagOf(cell('hidden')), flagOf(cell('deleted'))];
    const isLegible = hidden !== undefined && deleted !== undefined;
    isWhole &&= isLegible && Boolean(line[header.findLastIndex(Boolean)]);
    const key = rowKeyOf(cell('imgname') ?? '');
    const instant = instantOf(cell('originalcreationdate'));
    // Of two photos with one name, nothing tells which file is which.
    if (hidden || deleted) rows[key] = { keptOut: deleted ? 'bin' : 'locked' };
    else if (rows[key]) rows[key] = rows[key].keptOut ? rows[key] : {};
    else if (isLegible)
      rows[key] = { ...(instant && { instant }), ...(flagOf(cell('favorite')) && { isFavourite: true }) };
  }
  return { ...(isWhole ? { kind: 'apple' } : unreadable('apple', fileNameOf(path))), rows };
}

/** It is named for its album, and lists the names of its files. */
export function appleAlbum(path: string, text: string): SidecarFacts | undefined {
  const cells = Papa.parse<string[]>(text.replaceAll('\r', '\n')).data.flat();
  const names = cells.map((cell) => cell.trim()).filter(namedAsPicture);
  const title = oneLine(fileNameOf(path).replace(/\.csv$/i, ''));
  const rows = Object.fromEntries(names.map((name) => [rowKeyOf(name), {}]));
  return title && names.length > 0 ? { kind: 'album', title, rows } : undefined;
}
