import { setTimeout as pause } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import { createParser } from 'eventsource-parser';
import { findChromium } from '../../scripts/setup/system.mjs';
import { startSite } from '../support/site.ts';
import { recordSpeech } from '../support/speech.ts';
import { closing } from './cluster.ts';
import { shopPageOf } from './shop.ts';

const SILENCE_MS = 2500;
const callIn = (text) => text.match(/result ([\w-]+)/)?.[1];

/** It drops no repeat: it notes every final card and report that it is sent. */
export function follow(url, token, signal) {
  const seen = { cards: [], callbacks: [], connections: 0 };
  readThroughFaults(url, token, signal, seen, ({ event, data }) => {
    if (event === 'report') seen.callbacks.push(callIn(data));
    else if (!event && data.includes('data-state="success"')) seen.cards.push(callIn(data));
  });
  return { kind: 'stream', seen: () => seen };
}

export function followShop(url, token, signal) {
  const entries = [];
  readThroughFaults(url, token, signal, { connections: 0 }, ({ event, data }) => event || entries.push(data));
  return { seen: () => shopPageOf(entries) };
}

/** Reads a stream as the docs say to. */
function readThroughFaults(url, token, signal, counts, onFrame) {
  let cursor = '';

  async function connect() {
    const cut = new AbortController();
    const watchdog = setTimeout(() => cut.abort(), SILENCE_MS);
    // The cursor covers an entry's frames together, so they count only once the last has come.
    let frames = [];
    const parser = createParser({
      onEvent(frame) {
        frames.push(frame);
        if (!frame.id) return;
        for (const each of frames) onFrame(each);
        frames = [];
        cursor = frame.id;
      },
    });
    try {
      const headers = { Authorization: `Bearer ${token}`, ...(cursor && { 'Last-Event-ID': cursor }) };
      const options = { headers, signal: AbortSignal.any([signal, cut.signal]) };
      const response = await fetch(`${url}/v1/widget/stream?reports=0`, options);
      if (response.ok) counts.connections++;
      for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
        watchdog.refresh();
        parser.feed(text);
      }
    } finally {
      clearTimeout(watchdog);
    }
  }

  (async () => {
    while (!signal.aborted)
      await connect().then(
        () => pause(100),
        () => pause(100),
      );
  })();
}

/** A browser of its own. `watch` opens a page that embeds one conversation. */
export async function startBrowser(url) {
  const browser = closing(await chromium.launch({ executablePath: await findChromium() }));
  const site = closing(await startSite());
  return async function watch(token) {
    const context = await browser.newContext();
    const speech = await recordSpeech(context, {});
    const page = await context.newPage();
    const html = `<!doctype html><agent-standard style="height: 600px"></agent-standard><script type="module">
      import Agent from '${url}/static/widget.js';
      window.outputs = [];
      Agent.initStandard({ token: '${token}', onToolResult: ({ output }) => outputs.push(JSON.stringify(output)) });
    </script>`;
    await page.goto(site.serve('/', html));
    await page.locator('[data-connection=open]').waitFor();
    const titles = page.locator('article:is([data-state=success], [data-state=answered]) h2');
    return {
      kind: 'browser',
      seen: async () => ({
        cards: (await titles.allTextContents()).map(callIn),
        callbacks: (await page.evaluate('outputs')).map(callIn),
        speech: speech.said().map(callIn),
      }),
    };
  };
}
