// Draws docs/images/cards.png from the layouts' own examples.
import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';
import { render, standaloneRenderer, stylesheet } from '../src/render/render.ts';
import { findChromium } from './setup/system.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
const baseUrl = 'http://cards.invalid/';
const columns = [
  [card('productList')],
  [card('dataTable'), card('contactCard')],
  [card('datePicker', 'dark'), card('summary')],
];

const browser = await chromium.launch({ executablePath: await findChromium() });
const page = await browser.newPage({ viewport: { width: 1600, height: 600 } });
await page.route(`${baseUrl}static/**`, (route) =>
  route.fulfill({ path: route.request().url().replace(`${baseUrl}static`, `${root}public`) }),
);
await page.setContent(
  `<!DOCTYPE html><style>${stylesheet()}
  body { display: grid; grid-template-columns: 600px 1fr 400px; gap: 28px; align-items: center; margin: 0; padding: 48px; background: #e9edfb }
  section { display: grid; gap: 28px; min-width: 0 }
  .cc-card { box-shadow: 0 6px 20px #1c2a6b1a }
  .dark { color-scheme: dark }
  </style>${columns.map((cards) => `<section>${cards.join('')}</section>`).join('')}`,
  { waitUntil: 'networkidle' },
);
await page.screenshot({ path: `${root}docs/images/cards.png`, fullPage: true });
await browser.close();

/**
 * @param {string} layout
 * @param {string} theme
 */
function card(layout, theme = 'light') {
  const response = standaloneRenderer().layouts.byName.get(layout)?.examples[0]?.response;
  if (!response) throw new Error(`The layout ${layout} has no example.`);
  return `<div class="${theme}">${render(response, { baseUrl, controls: '/' }).html}</div>`;
}
