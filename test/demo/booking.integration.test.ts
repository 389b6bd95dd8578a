import { expect, onTestFinished, test } from 'vitest';
import { cleanEnvironment, Program } from '../support/process.ts';
import { API_KEY, ServerProcess } from '../support/server.ts';

test('the booking example waits through a restart, and says plainly when it is refused', async () => {
  const server = await new ServerProcess().start();
  onTestFinished(() => server.close());
  const run = (key) => {
    const env = { ...cleanEnvironment(), CUECARD_URL: server.url, CUECARD_API_KEY: key, PORT: '0' };
    const script = new Program(process.execPath, ['examples/booking/book.mjs'], { env });
    onTestFinished(() => script.kill());
    return script;
  };
  const script = run(API_KEY);
  const [address] = await script.printed(/http:\S+\//);
  const [, token] = (await (await fetch(address)).text()).match(/token="([^"]+)"/);
  const widget = (path, init) =>
    fetch(`${server.url}/v1/widget/cards/${path}`, { ...init, headers: { Authorization: `Bearer ${token}` } });
  await expect.poll(async () => (await widget('slot')).status).toBe(200);
  await server.restart('SIGKILL');
  await widget('slot/answer', { method: 'POST', body: '{"action":"cancel"}' });
  expect(await script.exited, script.output).toBe(0);
  expect(script.output).toContain('Cancelled.');

  const refused = run('wrong');
  expect(await refused.exited).toBe(1);
  expect(refused.output).toMatch(/^Cuecard answered 401: .*\n$/);
});
