import type { Page } from '@playwright/test';
import { useAgentsFile } from './agents-file.ts';
import { test as base, expect } from './browser.ts';
import { hostPage } from './host-page.ts';

/** A site of three pages, with the back/forward cache on. /a and /b have a bubble, and /plain has none. */
export const test = base.extend({
  // Playwright turns the cache off unless it is told not to, and the headless shell unless it is asked for it.
  launchOptions: [
    ({ launchOptions }, use) =>
      use({
        ...launchOptions,
        args: [...launchOptions.args, '--enable-bfcache'],
        ignoreDefaultArgs: ['--disable-back-forward-cache'],
      }),
    { scope: 'worker' },
  ],
  shop: async ({ context, site, server }, use) => {
    await context.addInitScript(installRecorder);
    const recorded = (page: Page, kind: string) => page.evaluate((name) => window.recorded(name), kind);
    await use({
      /** `options` is the source of the bubble's options. */
      serve(options: string): void {
        const script = `Agent.initBubble({
          onToolResult: ({ toolName }) => record('result', toolName),
          onEvent: (event) => record(event.type, event),
          onConversation: ({ id }) => record('conversation', id),
          ${options} });`;
        for (const path of ['/a', '/b']) hostPage(site, server.url, { path, script });
        site.serve('/plain', '<!doctype html><title>Terms</title>');
      },
      open: (page: Page, path = '/a') => page.goto(site.url + path),
      /** What the callbacks were given in one tab, across its pages. */
      results: (page: Page) => recorded(page, 'result'),
      conversations: (page: Page) => recorded(page, 'conversation'),
      events: (page: Page, type: string) => recorded(page, type),
      cardEvents: async (page: Page) => (await recorded(page, 'card')).map(({ toolName }) => toolName),
      lastConversation: async (page: Page) => (await recorded(page, 'conversation')).at(-1),
    });
  },
});

/** The same site, whose pages may start conversations with the agent "support". */
export const testWithAgent = test.extend({
  serverEnv: async ({ site }, use) => {
    await useAgentsFile({ support: { origins: [site.url] } }, use);
  },
});

/** Locators do not follow a page into the back/forward cache and out again, so the page describes itself. */
export function stateOf(page: Page) {
  const describe = () => {
    const host = document.querySelector('agent-bubble');
    const part = (name) => host?.shadowRoot?.querySelector(`[part~=${name}]`);
    return {
      path: location.pathname,
      isRestored: window.isRestored,
      connection: host?.dataset.connection,
      isOpen: part('dialog')?.open,
      isMuted: part('mute')?.ariaPressed === 'true',
      unread: part('unread') && (part('unread').hidden ? 0 : Number(part('unread').textContent)),
      cards: [...(host?.shadowRoot?.querySelectorAll('article [part=title]') ?? [])].map((title) => title.textContent),
      restarted: part('restarted')?.textContent,
    };
  };
  // It fails while a navigation is under way.
  return page.evaluate(describe).catch(() => ({}));
}

export const shows = (page: Page, state: object) =>
  expect.poll(() => stateOf(page), { intervals: [25] }).toMatchObject(state);

export const isConnected = (page: Page, state: object = {}) => shows(page, { connection: 'open', ...state });

/** Goes back, and checks that the page came from the cache. */
export async function goBackTo(page: Page, path: string): Promise<void> {
  await page.evaluate(() => void setTimeout(() => history.back()));
  await shows(page, { path, isRestored: true });
}

export function blockStorage(): void {
  const get = () => {
    throw new DOMException('Denied', 'SecurityError');
  };
  for (const area of ['localStorage', 'sessionStorage']) Object.defineProperty(window, area, { get });
  if (navigator.locks) navigator.locks.request = async () => get();
}

/** Records in the tab's storage, since Playwright drops a binding's calls from a page that was just restored. */
function installRecorder(): void {
  if (location.protocol === 'about:') return;
  const storage = sessionStorage;
  window.recorded = (kind) => JSON.parse(storage[kind] ?? '[]');
  window.record = (kind, value) => storage.setItem(kind, JSON.stringify([...window.recorded(kind), value]));
  addEventListener('pageshow', (event) => Object.assign(window, { isRestored: event.persisted }));
}
