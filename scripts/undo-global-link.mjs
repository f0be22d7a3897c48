// `npm install -g GIT_URL` builds in a clone, links that clone into the global folder by mistake, installs
// through the link and then deletes the clone: https://github.com/npm/cli/issues/3692. A folder in the
// link's place receives the package instead. It brings its dependencies, since the link displaced those.
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';

const { npm_config_global_prefix: prefix = '', npm_package_name: name = '' } = process.env;
const link = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
const clone = realpathSync('.');

if (basename(clone).startsWith('git-clone') && existsSync(link) && realpathSync(link) === clone) {
  unlinkSync(link);
  mkdirSync(link);
}
