import { expect, type Page } from '@playwright/test';
import type { ServerProcess } from './server.ts';
import type { Site } from './site.ts';

export const SHAPES = ['standard', 'bubble', 'popup'] as const;

type Recording = {
  token: string;
  /** Where the widget is loaded from. */
  via: string;
  shape?: (typeof SHAPES)[number];
  /** Source of more options. It may use `reports`, `rendered` and `drawNode`. */
  options?: string;
};

/** Opens a host page that keeps what its callback and its renderers are given, until it is reloaded. */
export async function openRecordingPage(page: Page, site: Site, recording: Recording) {
  const { token, via, shape = 'standard', options = '' } = recording;
  const html = `<!doctype html><html lang="en"><title>Shop</title>
    <style>agent-standard { height: 640px } .own { color: rgb(1, 2, 3) }</style>
    ${shape === 'standard' ? '<agent-standard></agent-standard>' : ''}
    <script type="module">
      import Agent from '${via}/static/widget.js';
      Object.assign(window, { Agent, reports: [], rendered: [], streams: 0, cursorsStripped: 0 });
      const realFetch = fetch;
      window.fetch = (url, request) => {
        if (!String(url).includes('/stream')) return realFetch(url, request);
        streams++;
        const { cursor, ...opening } = JSON.parse(request.body ?? '{}');
        if (!window.stripCursor || !cursor) return realFetch(url, request);
        cursorsStripped++;
        return realFetch(url, { ...request, body: JSON.stringify(opening) });
      };
      function drawNode(result) {
        rendered.push(result);
        const node = Object.assign(document.createElement('button'), { className: 'own' });
        node.textContent = result.error ?? result.output.response;
        node.addEventListener('click', () => node.append('!'));
        return node;
      }
      Agent.init${shape[0].toUpperCase()}${shape.slice(1)}({
        token: '${token}',
        onToolResult: (...given) => reports.push(...given),
        ${options}
      });
      Agent.open();
    </script>`;
  const host = page.locator(`agent-${shape}`);
  const connectionIs = (state: string) => expect(host).toHaveAttribute('data-connection', state);
  await page.goto(site.serve('/recording', html));
  await connectionIs('open');
  return {
    host,
    connectionIs,
    cards: host.locator('article[data-layout]:visible'),
    ownNodes: host.locator('.own'),
    reports: () => page.evaluate(() => window.reports),
    rendered: () => page.evaluate(() => window.rendered),
    /** Each place that shows something: the host's node, or else the card's state and title. */
    shown: () => host.evaluate(describeEntries),
    async reload(): Promise<void> {
      await page.reload();
      await connectionIs('open');
    },
    /** Runs `outage`, and waits until a new stream has caught up. With `redraw`, it starts from the beginning. */
    async reconnect(outage: () => unknown, { redraw = false } = {}): Promise<void> {
      const before = await page.evaluate((strip) => {
        Object.assign(window, { stripCursor: strip, cursorsStripped: 0 });
        return window.streams;
      }, redraw);
      await outage();
      // Coming back online skips the wait between attempts. It would also restart one, so stop at the first.
      await page.waitForFunction((streams) => window.streams > streams || !dispatchEvent(new Event('online')), before);
      await page.waitForFunction((element) => element.dataset.connection === 'open', await host.elementHandle());
      expect(await page.evaluate(() => window.cursorsStripped > 0)).toBe(redraw);
    },
  };
}

function describeEntries(host: HTMLElement): string[] {
  return [...host.shadowRoot.querySelectorAll('.cc-entry:not([hidden]) > slot')].map((slot) => {
    const [own] = slot.assignedElements();
    if (own) return `own ${own.textContent}`;
    const state = slot.querySelector('article')?.dataset.state;
    const title = slot.querySelector('[part=title]')?.textContent;
    return ['pending', 'partial', 'error'].includes(state) ? `${state} ${title ?? ''}`.trim() : `card ${title}`;
  });
}

export async function finishTurn(server: ServerProcess, conversation: string, turn: string): Promise<void> {
  const response = await server.request('POST', `/v1/conversations/${conversation}/turns/${turn}/finish`);
  expect(response.ok).toBe(true);
}

export const success = (toolName: string, output: unknown) => ({ toolName, status: 'success', output });
export const failure = (toolName: string, error: string) => ({ toolName, status: 'error', error });
