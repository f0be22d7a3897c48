import { expect, test } from 'vitest';
import { canPickFolders } from '../../web/ui/pick-files.ts';

const safari = (device, version) =>
  `Mozilla/5.0 (${device}) AppleWebKit/605.1.15 (KHTML, like Gecko) ${version} Safari/604.1`;
const MAC = 'Macintosh; Intel Mac OS X 10_15_7';

test.each([
  [safari('iPhone; CPU iPhone OS 17_5 like Mac OS X', 'Version/17.5'), 5, false],
  [safari('iPhone; CPU iPhone OS 18_3_1 like Mac OS X', 'CriOS/133.0'), 5, false],
  [safari('iPhone; CPU iPhone OS 18_4 like Mac OS X', 'Version/18.4'), 5, true],
  [safari('iPhone; CPU iPhone OS 18_6 like Mac OS X', 'Version/26.0'), 5, true],
  [safari(MAC, 'Version/18.3'), 5, false],
  [safari(MAC, 'Version/18.3'), 0, true],
  ['Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0', 10, true],
])('%s with %i touch points can pick folders: %s', (userAgent, maxTouchPoints, can) => {
  expect(canPickFolders({ userAgent, maxTouchPoints })).toBe(can);
});
