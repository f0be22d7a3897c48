// What is stored of people, besides their faces.
import * as v from 'valibot';
import { type Box, MAX_NAME_LENGTH } from '../../catalogue/people.ts';
import { defineTable } from '../tables.ts';

/**
 * A name, or for a person who has none yet but of whom something was said, `TOKEN` and random letters. Equal
 * names are one person, so two devices need agree on nothing else.
 */
export type Who = string;
export const TOKEN = '\u0001';
export const isToken = (who: Who): boolean => who.startsWith(TOKEN);

/** In thousandths of the picture as it is stored, so it outlasts a turn and another model: "412,220,530,371". */
export type Spot = string;

export const spotOf = ({ left, top, right, bottom }: Box): Spot =>
  [left, top, right, bottom].map((share) => Math.round(1000 * share)).join();

export function boxAt(spot: Spot): Box {
  const [left = 0, top = 0, right = 0, bottom = 0] = spot.split(',').map((it) => Number(it) / 1000);
  return { left, top, right, bottom };
}

/** One thing that the user has said of a photo. */
export type Saying =
  | { verb: 'is' | 'not'; spot: Spot; who: Who }
  /** With or without a face. */
  | { verb: 'in' | 'out' | 'hidden'; who: Who }
  /** The latest choice counts. */
  | { verb: 'cover'; who: Who; at: number };

type Piece = [field: string, value: string | number | boolean];

/** Two sayings that contradict each other have the same field, so the later one stands in a merge. */
export function pieceOf(saying: Saying): Piece {
  const { verb, who } = saying;
  if (verb === 'is') return [`is ${saying.spot}`, who];
  if (verb === 'not') return [`not ${saying.spot} ${who}`, true];
  if (verb === 'cover') return [`cover ${who}`, saying.at];
  return verb === 'hidden' ? [`hidden ${who}`, true] : [`in ${who}`, verb === 'in'];
}

const FIELD = /^(?:(is|not) ((?:\d{1,4},){3}\d{1,4})|(in|hidden|cover))(?: (.+))?$/s;

function sayingOf([field, value]: Piece): Saying | undefined {
  const [, ofFace, spot = '', verb = ofFace, named] = FIELD.exec(field) ?? [];
  const who = verb === 'is' ? value : named;
  // A file may hold a longer name than can be typed.
  if (typeof who !== 'string' || who === '' || who.length > 10 * MAX_NAME_LENGTH) return undefined;
  if (verb === 'is' || verb === 'not') return { verb, spot, who };
  if (verb === 'cover') return { verb, who, at: Number(value) };
  return { verb: verb === 'hidden' ? verb : value ? 'in' : 'out', who };
}

export const sayingsIn = (row: Piece[] = []): Saying[] => row.flatMap((piece) => sayingOf(piece) ?? []);

/** Own work, by photo. No regrouping changes it. */
export const SAID_OF_PEOPLE = defineTable<Piece[]>(
  'people',
  v.array(
    v.pipe(
      v.tuple([v.string(), v.union([v.string(), v.number(), v.boolean()])]),
      v.check((piece) => sayingOf(piece) !== undefined),
    ),
  ),
);

/** Derived, by photo: what each face is called, or nothing for a stranger, and which of those are hidden. */
export const SEEN = defineTable(
  'seen',
  v.object({ names: v.array(v.string()), hidden: v.optional(v.array(v.string())) }),
);
