// What the user has said of a photo's people, for its sidecar. What was only recognised stays out.
import type { Box } from '../../catalogue/people.ts';
import type { Face, Photo } from '../../catalogue/photo.ts';
import { movesOf, turnedBy } from '../../media/orientation.ts';
import type { SaidPeople } from '../../media/xmp-people.ts';
import type { View } from '../view.ts';
import { orientationOf } from '../work/corrected.ts';
import { givenNames } from './shown.ts';
import { boxAt, isToken, SAID_OF_PEOPLE, sayingsIn } from './tables.ts';

export function saidPeopleOf(
  photo: Photo,
  view: View,
  isSameFace: (a: Box, b: Box) => boolean,
): SaidPeople | undefined {
  const sayings = sayingsIn(view.table(SAID_OF_PEOPLE).get(photo.id)).filter(({ who }) => !isToken(who));
  // A region can't say which frame of a video it is in.
  const named = sayings.flatMap((it): Face[] =>
    it.verb === 'is' && !photo.video ? [{ ...boxAt(it.spot), name: it.who }] : [],
  );
  if (!sayings.some(({ verb }) => ['is', 'in', 'out'].includes(verb))) return undefined;
  const names = givenNames(photo, view);
  const stays = (face: Face) =>
    (!face.name || names.includes(face.name)) && !named.some((it) => isSameFace(it, face));
  const { width, height, faces = [] } = photo;
  const { swaps } = movesOf(turnedBy(orientationOf(photo), photo.turned));
  return {
    names,
    named,
    marked: faces.filter(stays),
    overruled: faces.filter((face) => !stays(face)),
    size: swaps ? { width: height, height: width } : { width, height },
  };
}
