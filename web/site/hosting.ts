// How a site gets onto GitHub Pages, for the dialog and for the site's own README.txt.
import { counted, formatNumber } from '../base/wording.ts';

/** The kinds of site that are a folder of files. */
export type HostedKind = 'gallery' | 'plain';

export const PAGES_LIMIT_BYTES = 1e9;
/** A site is made in memory, about 10 kB for each photo. */
const MOST_PHOTOS = 100_000;

export function refuseTooMany(photos: number): void {
  if (photos > MOST_PHOTOS)
    throw new Error(`A site takes up to ${counted(MOST_PHOTOS)}, and this one has ${formatNumber(photos)}.`);
}

export const SITE_NAME = 'huetrail-site';
export const README_PATH = 'README.txt';
/** Not hidden, so that it goes wherever the site's files are dragged. */
export const FILE_LIST_PATH = 'lattice/files.txt';

const OWN_REPOSITORY = '.huetrail-git';
const git = `git --git-dir=${OWN_REPOSITORY}`;

/**
 * They stop at the first failure, add only what the site lists, and use a repository of their own. So they push
 * nothing from a wrong folder, and no photo that an earlier site left in this one. The commit has no author to
 * give away, and replaces any earlier one, so that a photo taken out does not stay in the branch's history.
 * `CNAME` holds a custom domain. GitHub writes it into the branch, so it is taken from there or from the folder.
 */
export const GIT_COMMANDS = `test -s ${FILE_LIST_PATH} &&
rm -rf ${OWN_REPOSITORY} &&
${git} --work-tree=. init -q -b gh-pages &&
${git} remote add site https://github.com/YOU/REPOSITORY.git &&
${git} fetch -q --filter=blob:none site &&
${git} ls-tree site/gh-pages CNAME 2>/dev/null | ${git} update-index --index-info &&
ls CNAME 2>/dev/null | cat - ${FILE_LIST_PATH} | ${git} update-index --add --stdin &&
${git} -c user.name=Huetrail -c user.email=site@example.invalid commit -q -m Photos &&
${git} push --force site gh-pages`;

export const STEPS = {
  create: 'Create an empty public repository on GitHub, for this site alone.',
  signIn:
    'Sign in: Git does not take your GitHub password. Run “gh auth login” once, or make a personal access token that may write the repository’s contents (Settings, Developer settings) and paste it when Git asks for a password.',
  push: 'GitHub takes no ZIP, and only 100 files at a time in the browser, so use Git. Open a terminal (Git Bash on Windows) in the site’s folder and run this, with your own YOU and REPOSITORY:',
  switchOn: 'In the repository’s Settings, under Pages, choose “Deploy from a branch” and gh-pages.',
  visit:
    'After a few minutes the site is at https://YOU.github.io/REPOSITORY/. To change it, publish again and run the same commands in the new site’s folder.',
};

export const PUBLIC_WARNING =
  'A site on GitHub Pages is public: anyone can see and copy its photos, even if its repository is private.';

export const PREVIEWS: Record<HostedKind, string> = {
  gallery:
    'The gallery runs on any static web host, but not from a disk. To look at it first, run “python3 -m http.server --bind 127.0.0.1” in its folder and open http://127.0.0.1:8000/.',
  plain: 'Open index.html to look at the site. It works from a disk, and on any static web host.',
};

export const readme = (kind: HostedKind): string => `A photo site made with Huetrail

${PREVIEWS[kind]}

${PUBLIC_WARNING} To put it there:

1. ${STEPS.create}
2. ${STEPS.signIn}
3. ${STEPS.push}

${GIT_COMMANDS.replace(/^/gm, '     ')}

4. ${STEPS.switchOn}
5. ${STEPS.visit}
`;
