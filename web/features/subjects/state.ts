// What the user chose about subjects on this device.
import { isPhone } from '../../library/background/pace.ts';
import { sharedSetting } from '../../library/background/setting.ts';

/** No choice counts as on, wherever a download needs no asking. */
export const choice = sharedSetting<'on' | 'off'>('subjects choice');

/** Where a hundred megabytes may cost the user money. */
export const mustAskToDownload = (): boolean =>
  isPhone() || (navigator as { connection?: { saveData?: boolean } }).connection?.saveData === true;
