import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';

const NAMES = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
  'chrome.exe',
];
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

/** The browser named by SETPOINT_CHROMIUM, or one on PATH, or one that Playwright has downloaded. */
export async function findChromium() {
  const chosen = process.env.SETPOINT_CHROMIUM;
  if (chosen && !existsSync(chosen))
    throw new Error(`SETPOINT_CHROMIUM names ${chosen}, which does not exist.`);
  if (chosen) return chosen;
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const { chromium } = await import('@playwright/test');
  return [...onPath, ...USUAL_PLACES, chromium.executablePath()].find((file) => existsSync(file));
}

/** Finds a browser, or installs one, or says what to run. */
export async function provideChromium() {
  const installers = [
    [process.execPath, 'node_modules/@playwright/test/cli.js', 'install', '--no-shell', 'chromium'],
  ];
  if (process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
    installers.push(['sh', '-c', 'apt-get update -qq && apt-get install -y -qq chromium']);
  }
  let found = await findChromium();
  for (const [command, ...args] of installers) {
    if (found) break;
    console.error(`No Chromium or Chrome found. Trying: ${args.join(' ')}`);
    spawnSync(command, args, {
      stdio: 'inherit',
      timeout: 300_000,
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    });
    found = await findChromium();
  }
  if (found) return found;
  throw new Error(
    'The browser tests need Chromium or Chrome. Run `npx playwright install --with-deps chromium`, or set SETPOINT_CHROMIUM to your browser.',
  );
}
