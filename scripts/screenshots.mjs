// Draws the docs' pictures: one for each page in docs/cards, from its first example, and four of those for the README.
import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';
import { render, stylesheet } from '../src/render/render.ts';
import { findChromium } from './setup/system.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
const STREETS = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 256 256"><path d="M0 0h256v256H0z" fill="#efece4"/>
  <path d="M70 108h52v54H70z" fill="#c9e4bd"/>
  <path d="M0 40h256M0 102h256M0 168h256M64 0v256M128 0v256M200 0v256" stroke="#fff" stroke-width="5"/></svg>`;
process.env.CUECARD_MAP_TILES = 'https://tiles.example/{z}/{x}/{y}.png';

const browser = await chromium.launch({ executablePath: await findChromium() });
const page = await browser.newPage({ viewport: { width: 1600, height: 1200 } });
// Nothing is fetched: an example's image is the sample of the same file name, whatever its host.
await page.route('**', (route) => {
  const { hostname, pathname } = new URL(route.request().url());
  if (hostname === 'tiles.example') return route.fulfill({ contentType: 'image/svg+xml', body: STREETS });
  return route.fulfill({ path: `${root}public/samples/${basename(pathname)}` });
});

for (const file of readdirSync(`${root}docs/cards`)) {
  const name = basename(file, '.md');
  await shoot(`cards/${name}.png`, drawExample(name), 'main { width: 480px; padding: 16px }');
}
await shoot(
  'cards.png',
  ['product-list', 'chart', 'date-picker', 'order'].map((name) => `<div>${drawExample(name)}</div>`).join(''),
  `main { display: grid; grid-template-columns: repeat(4, minmax(0, 1fr)); gap: 20px; align-items: center; padding: 24px }
  main > :nth-child(3) { color-scheme: dark }`,
);
await browser.close();

/**
 * @param {string} file
 * @param {string} html
 * @param {string} css
 */
async function shoot(file, html, css) {
  const style = `${stylesheet()} body { margin: 0 } main { background: #e9edfb } ${css}`;
  await page.setContent(`<!DOCTYPE html><style>${style}</style><main>${html}</main>`, { waitUntil: 'networkidle' });
  await page.locator('main').screenshot({ path: `${root}docs/images/${file}` });
}

/** @param {string} name */
function drawExample(name) {
  const example = readFileSync(`${root}docs/cards/${name}.md`, 'utf8').match(/```json\n(.*?)```/s)?.[1];
  if (!example) throw new Error(`docs/cards/${name}.md has no example.`);
  return render(example, { controls: '/' }).html;
}
