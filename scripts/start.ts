import { buildApp } from './toolchain/bundle.ts';

await buildApp();
await import('./serve.mjs');
