import { buildApp } from './toolchain/bundle.ts';

await buildApp();
console.error('The app is in dist/.');
