import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import type { Browser } from '@playwright/test';
import { listen } from '../test/support/ports.ts';
import { logRequests } from '../test/support/request-log.ts';
import { embedding, launch, openPhone } from './browser.ts';
import { startCuecard } from './contenders.ts';
import { compare, type Figures, interleave, printRounds } from './figures.ts';
import { post, readHistory } from './http.ts';
import { productResult } from './work.ts';

/** Lighthouse's slow 4G. */
const NETWORK = { offline: false, latency: 150, downloadThroughput: 1_600_000 / 8, uploadThroughput: 750_000 / 8 };
const TYPES: Record<string, string> = { js: 'text/javascript', css: 'text/css', html: 'text/html' };
const result = productResult(1);

/** The alternatives get their script and card from the page's own origin. Cuecard's come from another. */
export default async function page(): Promise<void> {
  await using cuecard = await startCuecard();
  const { stream, results } = await cuecard.conversation(0);
  await post(results(0), JSON.stringify(result));
  using log = await logRequests(`http://127.0.0.1:${stream.port}`);
  const bubble = `import Agent from '${log.url}/static/widget.js'; Agent.initBubble({ agentName: 'shop' })`;
  const core = `http://127.0.0.1:${stream.port}/static/widget-core.js`;
  const files = new Map([
    ['/bubble.html', `<!doctype html><body><script type="module">${bubble}</script>`],
    ['/logged.html', embedding({ ...stream, port: log.port })],
    ['/cuecard.html', embedding(stream)],
    ['/cuecard-preloaded.html', `${embedding(stream)}<link rel="modulepreload" href="${core}">`],
    ...filesOf('adaptive-cards-page'),
    ...filesOf('react-page'),
  ]);
  await using site = serveSite(files);
  const origin = `http://localhost:${await listen(site)}`;
  await using browser = await launch();

  const pages = {
    Cuecard: 'cuecard',
    'Cuecard, preloaded': 'cuecard-preloaded',
    'Adaptive Cards': 'adaptive-cards-page',
    'React, AI SDK': 'react-page',
  };
  const styles = (await readHistory(stream)).split('\n\n').filter((frame) => frame.startsWith('event: style'));
  const rounds = await interleave(pages, (name) =>
    coldLoad(browser, `${origin}/${name}.html`, name.startsWith('cuecard') ? styles : []),
  );
  printRounds('A cold page on a throttled phone', rounds);
  for (const figure of ['first card ms', 'gzipped kB'])
    for (const other of ['Adaptive Cards', 'React, AI SDK']) compare(rounds, figure, 'Cuecard', '/', other);
  compare(rounds, 'first card ms', 'Cuecard, preloaded', '/', 'Adaptive Cards');

  const { page: closed } = await openPhone(browser);
  const bodies: Promise<Buffer>[] = [];
  closed.on('response', (response) => response.url().startsWith(log.url) && bodies.push(response.body()));
  await closed.goto(`${origin}/bubble.html`, { waitUntil: 'networkidle' });
  const bytes = (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  console.log(`A closed bubble: ${bytes / 1000} kB gzipped. Requests: ${log.lines.length}.`);
  await coldLoad(browser, `${origin}/logged.html`, []);
  console.log(`Preflights before the first card: ${log.starting('OPTIONS').length}`);
}

async function coldLoad(browser: Browser, url: string, streamedStyles: string[]): Promise<Figures> {
  const { page, devTools } = await openPhone(browser);
  await devTools.send('Network.enable');
  await devTools.send('Network.emulateNetworkConditions', NETWORK);
  const bodies: Promise<Buffer>[] = [];
  page.on(
    'response',
    (response) => /javascript|css/.test(response.headers()['content-type']) && bodies.push(response.body()),
  );
  // The frame after the one in which the sixth product's name is on the page.
  await page.addInitScript((name) => {
    globalThis.firstCard = new Promise((resolve) => {
      const look = () => {
        const root = document.querySelector('agent-standard')?.shadowRoot ?? document.body;
        requestAnimationFrame(root?.textContent.includes(name) ? () => resolve(performance.now()) : look);
      };
      look();
    });
  }, result.client_side_data.uiData.products[5].name);
  await page.goto(url, { waitUntil: 'commit' });
  const ms = await page.evaluate<number>('firstCard');
  const bytes = [...(await Promise.all(bodies)), ...streamedStyles].reduce(
    (sum, body) => sum + gzipSync(body).length,
    0,
  );
  await page.context().close();
  return { 'first card ms': ms, 'gzipped kB': bytes / 1000 };
}

function filesOf(name: string): [string, string][] {
  const built = (file: string): [string, string] => [
    `/${file}`,
    readFileSync(new URL(`alternatives/dist/${file}`, import.meta.url), 'utf8'),
  ];
  const html = `<!doctype html><link rel="stylesheet" href="${name}.css"><script type="module" src="${name}.js"></script><main></main>`;
  return [[`/${name}.html`, html], built(`${name}.js`), built(`${name}.css`)];
}

function serveSite(files: Map<string, string>) {
  const compressed = new Map([...files].map(([path, text]) => [path, brotliCompressSync(text)]));
  const events: Record<string, object[]> = {
    '/cards': [adaptiveCard()],
    '/api/chat': [
      { type: 'tool-input-available', toolCallId: 'a', toolName: 'find', input: {} },
      { type: 'tool-output-available', toolCallId: 'a', output: result },
      { type: 'finish' },
    ],
  };
  return createServer(({ url = '' }, response) => {
    const [file, type] = [compressed.get(url), TYPES[url.split('.')[1]]];
    if (file) response.writeHead(200, { 'Content-Type': type, 'Content-Encoding': 'br' }).end(file);
    else if (!events[url]) response.writeHead(404).end();
    else
      response
        .writeHead(200, { 'Content-Type': 'text/event-stream' })
        .end(events[url].map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''));
  });
}

/** The same six products, two to a row. */
function adaptiveCard(): object {
  const { metadata, uiData } = result.client_side_data;
  const line = (text: string) => ({ type: 'TextBlock', text, wrap: true });
  const columns = uiData.products.slice(0, 6).map(({ name, description, price, rating, availability, image, url }) => ({
    type: 'Column',
    selectAction: { type: 'Action.OpenUrl', url },
    items: [{ type: 'Image', url: image }, ...[name, description, `${rating} ★`, `$${price}`, availability].map(line)],
  }));
  const rows = [0, 2, 4].map((start) => ({ type: 'ColumnSet', columns: columns.slice(start, start + 2) }));
  return { type: 'AdaptiveCard', version: '1.5', body: [line(metadata.title), ...rows] };
}
