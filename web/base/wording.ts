const numbers = new Intl.NumberFormat('en', { maximumFractionDigits: 1 });

export const formatNumber = (value: number): string => numbers.format(value);

/** "1 photo", "1,204 photos". */
export const counted = (count: number, noun = 'photo'): string =>
  `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;

/** "1,204 photos, 37 videos", of so many in all. */
export const countedWithVideos = (all: number, videos = 0, joint = ', '): string =>
  [(all > videos || videos === 0) && counted(all - videos), videos > 0 && counted(videos, 'video')]
    .filter(Boolean)
    .join(joint);

/** "0:07", "1:02:30". Only the very start is "0:00". */
export function formatSeconds(seconds: number): string {
  const whole = Math.max(Math.sign(seconds), Math.round(seconds));
  const parts = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60].slice(
    whole < 3600 ? 1 : 0,
  );
  return parts.map((part, at) => String(part).padStart(at > 0 ? 2 : 1, '0')).join(':');
}

export function formatBytes(bytes: number): string {
  const units = ['bytes', 'kB', 'MB', 'GB', 'TB'];
  const power = Math.min(units.length - 1, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${formatNumber(bytes / 1000 ** power)} ${units[power]}`;
}
