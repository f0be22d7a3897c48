// A face is found in the upright picture. Files, and the user's word, place it in the picture as it is stored.
import type { Box } from '../../catalogue/people.ts';
import type { Photo } from '../../catalogue/photo.ts';
import { movesOf, turnedBy } from '../../media/orientation.ts';
import { orientationOf } from '../work/corrected.ts';

const swapped = ({ left, top, right, bottom }: Box): Box => ({
  left: top,
  top: left,
  right: bottom,
  bottom: right,
});

function turned(box: Box, photo: Photo, isBack: boolean): Box {
  const { swaps, mirrorsAcross, mirrorsDown } = movesOf(turnedBy(orientationOf(photo), photo.turned));
  let { left, top, right, bottom } = swaps && !isBack ? swapped(box) : box;
  if (mirrorsAcross) [left, right] = [1 - right, 1 - left];
  if (mirrorsDown) [top, bottom] = [1 - bottom, 1 - top];
  return swaps && isBack ? swapped({ left, top, right, bottom }) : { left, top, right, bottom };
}

export const upright = (box: Box, photo: Photo): Box => turned(box, photo, false);
export const asStored = (box: Box, photo: Photo): Box => turned(box, photo, true);
