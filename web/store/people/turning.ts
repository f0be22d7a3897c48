// A face is found in the upright picture. Files, and the user's word, place it in the picture as it is stored.
import { type Box, inFrame } from '../../catalogue/people.ts';
import type { Photo } from '../../catalogue/photo.ts';
import { movesOf, turnedBy } from '../../media/orientation.ts';
import { orientationOf } from '../work/corrected.ts';

const swapped = ({ left, top, right, bottom }: Box): Box => ({
  left: top,
  top: left,
  right: bottom,
  bottom: right,
});

function turned(given: Box, photo: Photo, isBack: boolean): Box {
  const { frame, ...box } = inFrame(given);
  const { swaps, mirrorsAcross, mirrorsDown } = movesOf(turnedBy(orientationOf(photo), photo.turned));
  let { left, top, right, bottom } = swaps && !isBack ? swapped(box) : box;
  if (mirrorsAcross) [left, right] = [1 - right, 1 - left];
  if (mirrorsDown) [top, bottom] = [1 - bottom, 1 - top];
  const result = swaps && isBack ? swapped({ left, top, right, bottom }) : { left, top, right, bottom };
  return { ...result, left: frame + result.left, right: frame + result.right };
}

export const upright = (box: Box, photo: Photo): Box => turned(box, photo, false);
export const asStored = (box: Box, photo: Photo): Box => turned(box, photo, true);
