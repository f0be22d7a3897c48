// What the app's and the command's imports both say of videos.
import { counted, countedWithVideos } from '../../base/wording.ts';

/** "3 photos", "3 photos and 1 video" or "1 video". */
export const photosAndVideos = (all: number, videos: number): string =>
  countedWithVideos(all, videos, ' and ');

export const unreadVideos = (count: number): string =>
  `Not read: ${counted(count, 'video')} of a kind such as WMV, FLV or MPEG-2.`;
