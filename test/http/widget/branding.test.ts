import { expect, test } from 'vitest';
import { startApp } from '../../support/app.ts';

const SITE = 'https://shop.example';

test('only a page that may start an agent reads its branding', async () => {
  const widget = { title: ' Lumen ', greeting: '**Hi**', placeholder: null };
  const { url } = await startApp({ config: { agents: { shop: { origins: [SITE], widget }, staff: { widget } } } });
  const ask = (agent, origin) => fetch(`${url}/v1/widget/agent?agent=${agent}`, { headers: { origin } });

  expect(await (await ask('shop', SITE)).json()).toEqual({
    connected: false,
    widget: { title: 'Lumen', greetingHtml: expect.stringContaining('<strong>Hi</strong>') },
  });
  expect((await ask('shop', 'https://other.example')).status).toBe(403);
  expect((await ask('staff', SITE)).status).toBe(403);
});

test("a page's greeting is drawn up to its limit", async () => {
  const app = await startApp();
  const draw = (text) => app.request('POST', '/v1/widget/greeting', { text }, { key: '' });

  expect((await draw('語'.repeat(4000))).text).toContain('語'.repeat(4000));
  expect(await draw('語'.repeat(4001))).toMatchObject({ status: 422, text: expect.stringContaining('at most 4000') });
});
