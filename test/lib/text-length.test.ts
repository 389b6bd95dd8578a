import { expect, test } from 'vitest';
import { startApp } from '../support/app.ts';

const text = { length: { toString: 1 } };

test('an object with a "length" in place of text is refused as any other', async () => {
  const { conversation, post, request } = await startApp();
  const { id } = await conversation();
  expect((await post(id, { client_side_data: { toolType: text } })).status).toBe(422);
  for (const key of ['id', 'locale', 'timeZone', 'currency']) {
    expect((await request('POST', '/v1/conversations', { [key]: text })).status).toBe(422);
  }
});
