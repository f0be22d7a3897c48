import { clangFormat } from './toolchain/lint.ts';
import { run } from './toolchain/run.ts';

clangFormat('-i');
run('npx', ['biome', 'check', '--write', '--error-on-warnings']);
