import { defineConfig } from '@playwright/test';
import { findChrome } from './e2e/chrome';

const executablePath = findChrome();
const OFFLINE = [
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

export default defineConfig({
  testDir: 'e2e',
  testMatch: '*.spec.ts',
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: 'line',
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: { viewport: { width: 1280, height: 900 }, baseURL: process.env.STRIDEWISE_URL },
  webServer: {
    command: 'node dist/node/cli.js --port 0 --no-open',
    // Playwright puts the named group in the environment of its workers, which read this file again.
    wait: { stdout: /(?<stridewise_url>http:\S+)/ },
  },
  projects: [
    { name: 'no-adapter', grepInvert: /@adapter/, use: { launchOptions: { executablePath, args: OFFLINE } } },
    {
      name: 'webgpu',
      grep: /@both|@adapter/,
      use: { launchOptions: { executablePath, args: [...OFFLINE, '--enable-unsafe-webgpu'] } },
    },
  ],
});
