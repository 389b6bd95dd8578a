import { expect, onTestFinished, test, vi } from 'vitest';
import { note, startApp } from '../support/app.ts';

const HOUR = 3_600_000;

test('a conversation is erased 24 hours after its last write', async () => {
  let offset = 0;
  const now = Date.now;
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => now() + offset);
  onTestFinished(() => clock.mockRestore());
  const server = await startApp({ jobPollMs: 5 });
  const exists = async ({ id }) => Boolean(await server.store.get(id, []));
  const [idle, busy] = [await server.conversation(), await server.conversation()];

  offset = 23 * HOUR;
  expect((await server.post(busy.id, note('a'))).status).toBe(200);
  expect(await exists(idle)).toBe(true);
  offset = 25 * HOUR;
  await expect.poll(() => exists(idle)).toBe(false);
  expect(await exists(busy)).toBe(true);
  offset = 48 * HOUR;
  await expect.poll(() => exists(busy)).toBe(false);
});
