// The Git steps that the dialog and README.txt give, against a local repository.
import { execSync, spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { GIT_COMMANDS } from '../../web/site/hosting.ts';
import { scene, sceneList, scratch, writeFile } from '../support/scenes.ts';
import { writeSite } from '../support/site.ts';
import { libraryOf, siteOf } from '../support/workshop.ts';

const temporary = scratch();
afterAll(temporary.remove);

const at = (path) => join(temporary.path, path);
// No identity and no settings, as for someone who has just installed Git.
const env = { PATH: process.env.PATH, HOME: temporary.path, GIT_CONFIG_NOSYSTEM: '1' };
const git = (command) => execSync(`git ${command}`, { cwd: temporary.path, env, encoding: 'utf8' }).trim();
const follow = (commands, folder, remote = 'remote.git') =>
  spawnSync('sh', ['-c', commands.replace(/https:\S+/, at(remote))], { cwd: folder, env }).status;
const stepsIn = (site) =>
  String(site.get('README.txt'))
    .match(/^ {5}\S.*/gm)
    .join('\n');
const pushed = () => git('-C remote.git ls-tree -r --name-only gh-pages').split('\n');

git('init -q --bare remote.git');
// As GitHub does.
git('-C remote.git config uploadpack.allowFilter true');
const files = await Promise.all(
  sceneList(6).map(async (item) => ({ path: item.name, bytes: await scene(item).jpeg().toBuffer() })),
);

test('they push the site, and replace it whole the next time', async () => {
  for (const [kind, count] of [
    ['gallery', 6],
    ['plain', 5],
    ['plain', 1],
  ]) {
    const site = await siteOf(await libraryOf(files.slice(0, count)), { kind });
    const folder = writeSite(site, at(kind + count));
    writeFile(join(folder, 'tax return.pdf'), 'private');
    // A first try fails, as it does for someone who is not signed in.
    expect(follow(stepsIn(site), folder, 'nowhere.git')).not.toBe(0);
    expect(follow(stepsIn(site), folder)).toBe(0);
    expect(new Set([...pushed(), 'README.txt'])).toEqual(new Set(site.keys()));
    expect(git('-C remote.git rev-list --count gh-pages')).toBe('1');
    expect(String(site.get('README.txt'))).toContain('gh auth login');
  }
});

test('with a new site over the old folder they push no photo that was removed, and keep a custom domain', async () => {
  const publish = async (count, folder) => {
    const site = await siteOf(await libraryOf(files.slice(0, count)));
    expect(follow(stepsIn(site), writeSite(site, at(folder)))).toBe(0);
    expect(git('-C remote.git rev-list --count gh-pages')).toBe('1');
    return [...site.keys()].filter((path) => path !== 'README.txt');
  };
  const domain = () => git('-C remote.git show gh-pages:CNAME');
  await publish(6, 'used');
  expect(new Set(await publish(3, 'used'))).toEqual(new Set(pushed()));

  // GitHub commits the domain to the branch.
  git('clone -q -b gh-pages remote.git settings');
  writeFile(at('settings/CNAME'), 'photos.example.org');
  git('-C settings add CNAME');
  git('-C settings -c user.name=Me -c user.email=me@example.invalid commit -q -m Domain');
  git('-C settings push -q');
  for (const folder of ['used', 'fresh']) {
    expect(new Set([...(await publish(2, folder)), 'CNAME'])).toEqual(new Set(pushed()));
    expect(domain()).toBe('photos.example.org');
  }
  writeFile(at('used/CNAME'), 'other.example.org');
  await publish(2, 'used');
  expect(domain()).toBe('other.example.org');
});

test('they push nothing from a site that lacks a file', async () => {
  const before = pushed();
  const site = await siteOf(await libraryOf(files));
  rmSync(join(writeSite(site, at('partial')), 'icon.svg'));
  expect(follow(stepsIn(site), at('partial'))).not.toBe(0);
  expect(pushed()).toEqual(before);
});

test('in a wrong folder they push nothing, even if it is a repository with such a branch', () => {
  const before = pushed();
  for (const folder of ['Downloads', 'diary']) writeFile(at(`${folder}/photos/private.jpg`), 'private');
  git('-C diary init -q -b gh-pages');
  git('-C diary add .');
  git('-C diary -c user.name=Me -c user.email=me@example.invalid commit -q -m Private');
  for (const folder of ['Downloads', 'diary']) expect(follow(GIT_COMMANDS, at(folder))).not.toBe(0);
  expect(pushed()).toEqual(before);
  expect(git('-C diary log --format=%s')).toBe('Private');
});
