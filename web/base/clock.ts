/** The time on this device's clock, written as a photo's date is. Empty for a number that is no time. */
export const localTime = (instant: number): string =>
  new Date(instant - new Date(instant).getTimezoneOffset() * 60_000).toJSON()?.slice(0, -'.000Z'.length) ??
  '';

/** "2019-07-14". */
export const today = (): string => localTime(Date.now()).split('T')[0] as string;
