// How a site gets onto GitHub Pages, for the dialog and for the site's own README.txt.
import type { Kind } from './site.ts';

export const PAGES_LIMIT_BYTES = 1e9;
export const SITE_NAME = 'huetrail-site';

/**
 * They name what they add, so that in the wrong folder they publish nothing. The commit has no author to
 * give away, and replaces any earlier one, so that a photo taken out does not stay in the branch's history.
 */
export const gitCommands = (kind: Kind): string => `git init -q -b gh-pages
git add .nojekyll index.html icon.svg lattice photos${kind === 'gallery' ? ' assets' : ''}
git -c user.name=Huetrail -c user.email=site@example.invalid commit -q -m Photos
git push --force https://github.com/YOU/REPOSITORY.git gh-pages`;

export const STEPS = {
  create: 'Create an empty public repository on GitHub, for this site alone.',
  push: 'GitHub takes no ZIP, and only 100 files at a time in the browser, so use Git. Open a terminal in the site’s folder and run this, with your own YOU and REPOSITORY:',
  switchOn: 'In the repository’s Settings, under Pages, choose “Deploy from a branch” and gh-pages.',
  visit:
    'After a few minutes the site is at https://YOU.github.io/REPOSITORY/. To change it, publish again into a new folder and run the same commands there.',
};

export const PUBLIC_WARNING =
  'A site on GitHub Pages is public: anyone can see and copy its photos, even if its repository is private.';

export const PREVIEWS: Record<Kind, string> = {
  gallery:
    'The gallery runs on any static web host, but not from a disk. To look at it first, run “python3 -m http.server --bind 127.0.0.1” in its folder and open http://127.0.0.1:8000/.',
  plain: 'Open index.html to look at the site. It works from a disk, and on any static web host.',
};

export const readme = (kind: Kind): string => `A photo site made with Huetrail

${PREVIEWS[kind]}

${PUBLIC_WARNING} To put it there:

1. ${STEPS.create}
2. ${STEPS.push}

${gitCommands(kind).replace(/^/gm, '     ')}

3. ${STEPS.switchOn}
4. ${STEPS.visit}
`;
