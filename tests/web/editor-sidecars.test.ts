// A crop in a sidecar that is not XMP keeps its photo out of sites.
import { deflateRawSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { Disk, follower, photo } from '../support/disk.ts';

const aae = (data, format = 'com.apple.photo') =>
  `<plist><dict><key>adjustmentData</key>\n<data>\n\t${data.toString('base64').replace(/.{60}/g, '$&\n\t')}\n</data><key>adjustmentFormatIdentifier</key><string>${format}</string></dict></plist>`;
const edits = (...adjustments) => aae(deflateRawSync(JSON.stringify({ adjustments })));

test.each([
  ['a.AAE', 'a crop', edits({ identifier: 'Effect' }, { identifier: 'Crop', enabled: true }), true],
  ['a.AAE', 'a filter', edits({ identifier: 'Effect', enabled: true }), false],
  ['a.AAE', 'a crop that is off', edits({ identifier: 'Crop', enabled: false }), false],
  ['a.aae', 'Markup', aae(Buffer.from('drawing'), 'com.apple.MarkupKit'), true],
  ['a.aae', 'damaged edits', aae(Buffer.from('damaged')), true],
  ['a.jpg.pp3', 'a crop', '[Exposure]\r\nEnabled=false\r\n\r\n[Crop]\r\nEnabled=true\r\nX=10\r\n', true],
  ['a.jpg.pp3', 'no crop', '[Crop]\nEnabled=false\n\n[Sharpening]\nEnabled=true\n', false],
  ['a.jpg.dop', 'a crop', 'CropActive = true,\nCropRect = {\n0.1,\n0,\n0.5,\n1,\n}', true],
  ['a.jpg.dop', 'the whole picture', 'CropActive = true,\nCropRect = {\n0,\n0,\n1,\n1,\n}', false],
])('%s with %s', async (name, _, text, isHeld) => {
  const tab = await follower(new Disk({ 'T/a.jpg': photo('a'), 'T/b.jpg': photo('b'), [`T/${name}`]: text }));
  await tab.pick('T');
  expect([...(await tab.holds())]).toEqual(isHeld ? [[tab.at('T/a.jpg').id, ['crop']]] : []);
});
