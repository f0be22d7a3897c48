import { cppFiles } from './toolchain/lint.ts';
import { run } from './toolchain/run.ts';
import { requirePackages } from './toolchain/system-packages.ts';

requirePackages('clangFormat');
run('clang-format', ['-i', ...cppFiles()]);
run('npx', ['biome', 'check', '--write', '--error-on-warnings']);
