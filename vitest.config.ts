import { defineConfig } from 'vitest/config';

const suite = (name: string, include: string[], exclude: string[] = []) => ({
  extends: true as const,
  test: { name, include, exclude },
});

export default defineConfig({
  // graphql ships two builds, and its types only work together when everything loads the one that Node does.
  resolve: { alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }] },
  test: {
    isolate: false,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 20 } },
    projects: [
      suite('main', ['test/**/*.test.ts'], ['test/{real,browser}/**']),
      suite('browser', ['test/browser/**/*.test.ts']),
      suite('real', ['test/real/**/*.test.ts']),
    ],
  },
});
