import { parseArgs } from 'node:util';
import { buildApp } from './toolchain/bundle.ts';

const { values } = parseArgs({ options: { 'without-model': { type: 'boolean' } } });
await buildApp({ withModel: !values['without-model'] });
console.error('The app is in dist/.');
