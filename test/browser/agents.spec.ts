import { useAgentsFile } from '../support/agents-file.ts';
import { test as base, card, expect, widgetOn } from '../support/browser.ts';
import { hostPage, requestsTo } from '../support/host-page.ts';

const test = base.extend({
  serverEnv: async ({ site }, use) => {
    const agents = { support: { origins: [site.url] }, other: { origins: ['https://other.example'] } };
    await useAgentsFile(agents, use);
  },
});

const STANDARD = '<agent-standard></agent-standard>';
const reporting = (shape, options) =>
  `window.ids = []; Agent.init${shape}({ ${options}, onConversation: ({ id }) => ids.push(id) });`;

async function reported(page, count) {
  await expect.poll(() => page.evaluate('ids.length')).toBe(count);
  return page.evaluate('ids.at(-1)');
}

test('a listed origin starts only when shown, resumes, resets, and starts afresh after expiry', async ({
  page,
  site,
  server,
}) => {
  const created = requestsTo(page, '/v1/widget/conversations');
  const script = reporting('Bubble', "agentName: 'support'");
  const body = '<agent-standard hidden agent-name="support"></agent-standard>';
  await page.goto(hostPage(site, server.url, { script, body }));
  await page.locator('[part=launcher]').hover();
  expect(created).toEqual([]);
  await page.locator('[part=launcher]').click();
  const first = await reported(page, 1);
  await server.post(first, card('Lamps'));

  await page.goto(hostPage(site, server.url, { script }));
  const cards = page.locator('article');
  expect(await reported(page, 1)).toBe(first);
  await expect(cards).toHaveCount(1);
  await page.evaluate('Agent.reset()');
  const second = await reported(page, 2);
  await expect(cards).toHaveCount(0);
  expect(await page.evaluate('Agent.start()')).toEqual({ id: second });
  await server.post(second, card('Desks'));
  await expect(cards).toHaveCount(1);

  await server.request('DELETE', `/v1/conversations/${second}`);
  const third = await reported(page, 3);
  await server.post(third, card('Chairs'));
  await expect(cards).toHaveText([/Chairs/]);
  expect(new Set([first, second, third]).size).toBe(3);
  expect(created).toHaveLength(3);
});

test('an unlisted origin or unknown name says what to change, and the hosted page needs no listing', async ({
  page,
  site,
  server,
}) => {
  const lines: string[] = [];
  page.on('console', (line) => line.text().startsWith('Cuecard') && lines.push(line.text()));
  for (const [name, advice] of [
    ['other', `Add "${site.url}" to`],
    ['suport', 'Check agentName'],
  ]) {
    await page.goto(hostPage(site, server.url, { body: `<agent-standard agent-name="${name}"></agent-standard>` }));
    await widgetOn(page).connectionIs('ended');
    await expect(page.evaluate('Agent.start()')).rejects.toThrow(advice);
    expect(lines.splice(0)).toEqual([expect.stringContaining(advice)]);
  }
  await page.goto(`${server.url}/agents/other`);
  await widgetOn(page).connectionIs('open');
  const { id } = await page.evaluate(`import('/static/widget.js').then((widget) => widget.default.start())`);
  await server.post(id, card('Lamps'));
  await expect(widgetOn(page).cards).toBeInViewport();
});

test('an expired token is renewed where it is a function, and ends the widget where it is a string', async ({
  page,
  site,
  server,
}) => {
  const made: { id: string; token: string }[] = [];
  await page.exposeFunction('newToken', async () => made[made.push(await server.conversation()) - 1].token);
  await page.goto(hostPage(site, server.url, { script: reporting('Standard', 'token: newToken'), body: STANDARD }));
  await server.request('DELETE', `/v1/conversations/${await reported(page, 1)}`);
  await reported(page, 2);
  await page.evaluate('Agent.reset()');
  await reported(page, 3);
  expect(await page.evaluate('ids')).toEqual(made.map(({ id }) => id));

  await page.evaluate(reporting('Standard', `token: '${made[1].token}'`));
  await server.request('DELETE', `/v1/conversations/${await reported(page, 1)}`);
  await widgetOn(page).connectionIs('ended');
  await expect(widgetOn(page).part('connection')).toContainText('ended');
});

test('works, without resuming, where reading storage throws', async ({ page, site, server }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException('Denied', 'SecurityError');
    };
    for (const area of ['localStorage', 'sessionStorage']) Object.defineProperty(window, area, { get });
  });
  await page.goto(
    hostPage(site, server.url, { script: `${reporting('Bubble', "agentName: 'support'")} Agent.open()` }),
  );
  const first = await reported(page, 1);
  await server.post(first, card('Lamps'));
  await expect(page.locator('article')).toBeVisible();
  await page.reload();
  expect(await reported(page, 1)).not.toBe(first);
});
