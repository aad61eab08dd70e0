import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  root: 'app',
  base: './',
  publicDir: '../public',
  plugins: [react()],
  worker: { format: 'es' },
  builder: {},
  environments: {
    client: { build: { outDir: '../dist/site', emptyOutDir: true } },
    ssr: {
      build: {
        outDir: '../dist/node',
        emptyOutDir: true,
        copyPublicDir: false,
        rolldownOptions: { input: { index: 'engine/index.ts', cli: 'app/cli/main.ts' } },
      },
    },
  },
  test: { root: '.', include: ['{app,engine}/**/*.test.{ts,tsx}'], testTimeout: 120_000 },
});
