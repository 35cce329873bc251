import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { firefox } from 'playwright-for-firefox';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

function findProgram(names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** The browser that CHROMIUM_PATH names, or else the first on PATH. Tests never download one. */
function findChromium(): string {
  const found = process.env.CHROMIUM_PATH || findProgram(NAMES);
  if (!found) throw new Error('Browser tests need Chromium. Install it, or set CHROMIUM_PATH to its executable.');
  return found;
}

/** Starts a headless browser, which the caller closes. Playwright's own flags turn off background networking. */
export function launchBrowser(): Promise<Browser> {
  return chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] });
}

/**
 * Firefox as its makers build it, driven by WebDriver BiDi. Nothing where it is not installed. It takes an older
 * Playwright, since the current one sends commands that Firefox ESR lacks.
 */
export async function launchFirefox(): Promise<Awaited<ReturnType<typeof firefox.launch>> | undefined> {
  const executablePath = findProgram(['firefox', 'firefox-esr']);
  return executablePath ? firefox.launch({ channel: 'moz-firefox', executablePath }) : undefined;
}
