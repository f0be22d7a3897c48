import { expect, test } from 'vitest';
import { entryNamer, pathList } from '../../web/features/selection/export.ts';

test('paths in a ZIP stay inside its folder and never overwrite one another', () => {
  const paths = ['a/x.jpg', 'A/X.JPG', 'a/x.jpg', '../../up.jpg', '/root', 'C:\\b?.jpg', 'é', 'e\u0301'];
  expect(paths.map(entryNamer())).toEqual([
    'a/x.jpg',
    'A/X (2).JPG',
    'a/x (3).jpg',
    '._/._/up.jpg',
    'root',
    'C__b_.jpg',
    'é',
    'e\u0301 (2)',
  ]);
});

test('a list of paths has one photo to a line', () => {
  const photos = ['a b/#1.jpg', 'two\nlines.jpg'].map((path) => ({ locations: [{ path }] }));
  expect(pathList(photos)).toBe('a b/#1.jpg\n"two\\nlines.jpg"\n');
});
