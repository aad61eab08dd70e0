import { defineConfig } from '@playwright/test';
import tests from '../../playwright.config';

export default defineConfig({
  ...tests,
  testDir: '.',
  testMatch: '*.bench.ts',
  fullyParallel: false,
  workers: 1,
  reporter: 'list',
  timeout: 600_000,
  webServer: [tests.webServer!].flat().map((server) => ({ ...server, cwd: '../..' })),
  projects: [{ name: 'bench', use: tests.projects!.find(({ name }) => name === 'webgpu')!.use }],
});
