import { defineConfig } from 'vitest/config';

const project = (name, test) => ({
  test: { name, root: import.meta.dirname, include: [`${name}/**/*.test.ts`], ...test },
});

export default defineConfig({
  test: {
    projects: [
      // Vitest would leave one core idle.
      project('web', { maxWorkers: '100%', testTimeout: 60_000, hookTimeout: 60_000 }),
      // Each browser already keeps every core busy.
      project('browser', {
        fileParallelism: false,
        testTimeout: 120_000,
        hookTimeout: 120_000,
        expect: { poll: { timeout: 30_000 } },
      }),
    ],
  },
});
