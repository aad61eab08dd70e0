import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'chrome'];
const require = createRequire(import.meta.url);

function usualPlaces(): string[] {
  const { PATH = '', PROGRAMFILES = '', LOCALAPPDATA = '' } = process.env;
  const folders = PATH.split(delimiter).filter(Boolean);
  return [
    ...COMMANDS.flatMap((command) => folders.map((folder) => join(folder, command))),
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
    ...[PROGRAMFILES, LOCALAPPDATA].map((root) => join(root, 'Google/Chrome/Application/chrome.exe')),
  ];
}

function installPlaywrightChromium(): string {
  const { chromium } = require('@playwright/test') as typeof import('@playwright/test');
  const path = chromium.executablePath();
  if (!existsSync(path)) {
    // The headless shell has no WebGPU, so only the full browser is of use.
    const command = [require.resolve('@playwright/test/cli'), 'install', '--no-shell', 'chromium'];
    execFileSync(process.execPath, command, { stdio: 'inherit' });
  }
  return path;
}

/** The browser for tests: the CHROME_PATH setting, else the machine's own, else Playwright's. */
export function findChrome(): string {
  return process.env.CHROME_PATH || (usualPlaces().find(existsSync) ?? installPlaywrightChromium());
}
