import { expect, test } from 'vitest';
import { startApp } from '../../support/app.ts';

test.each([
  ['closed', 'origins'],
  ['<b>nobody', 'No agent is named &quot;&lt;b&gt;nobody&quot;'],
])('/agents/%s is a page that tells the visitor, and the owner why', async (name, cause) => {
  const app = await startApp({ config: { agents: { closed: {} } } });
  const { status, headers, text } = await app.request('GET', `/agents/${encodeURIComponent(name)}`, undefined, {
    headers: { Accept: 'text/html,*/*;q=0.8', 'Accept-Language': 'de-CH,en;q=0.5' },
  });
  expect([status, headers.get('Content-Type')]).toEqual([404, expect.stringContaining('text/html')]);
  expect(text).toContain('Dieser Assistent ist hier nicht verfügbar');
  expect(text).toContain(cause);
  expect(text).not.toContain('widget.js');
  expect((await app.request('GET', `/agents/${encodeURIComponent(name)}`)).json).toMatchObject({ status: 404 });
});
