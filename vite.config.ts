import { chmod } from 'node:fs/promises';
import { join } from 'node:path';
import react from '@vitejs/plugin-react';
import type { Plugin } from 'vite';
import { defineConfig } from 'vitest/config';

const executableCommand: Plugin = {
  name: 'executable-command',
  applyToEnvironment: ({ name }) => name === 'ssr',
  writeBundle: ({ dir }) => chmod(join(dir!, 'cli.js'), 0o755),
};

export default defineConfig({
  root: 'app',
  base: './',
  publicDir: '../public',
  cacheDir: '../node_modules/.vite',
  plugins: [react(), executableCommand],
  worker: { format: 'es' },
  builder: {},
  environments: {
    client: {
      build: {
        outDir: '../dist/site',
        emptyOutDir: true,
        // Monaco is one large chunk, which loads after the first picture.
        chunkSizeWarningLimit: 3500,
      },
    },
    ssr: {
      build: {
        outDir: '../dist/node',
        emptyOutDir: true,
        copyPublicDir: false,
        rolldownOptions: {
          input: { index: '../engine/index.ts', cli: 'cli/main.ts' },
          // Beside the command, which finds the site from its own place.
          output: { chunkFileNames: '[name]-[hash].js' },
        },
      },
    },
  },
  test: { root: '.', include: ['{app,engine}/**/*.test.{ts,tsx}'], testTimeout: 300_000, maxWorkers: 2 },
});
