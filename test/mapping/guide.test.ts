import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { defaultLimits } from '../../src/config/limits.ts';
import { render } from '../../src/index.ts';
import { Run } from '../../src/mapping/run.ts';
import { parseTemplate } from '../../src/mapping/template.ts';
import { visit } from '../support/agents.ts';
import { startApp, temporaryFolder } from '../support/app.ts';
import { replyWith } from '../support/presses.ts';
import { startReceiver } from '../support/receiver.ts';

const page = readFileSync(new URL('../../docs/mappings.md', import.meta.url), 'utf8');
const blocks = [...page.matchAll(/```json\n(.*?)```/gs)].map(([, json]) => JSON.parse(json));
const [response, mapping, firstConfig, gatewayConfig, button] = blocks;
const recipes = page
  .split('\n### ')
  .filter((section) => section.includes('```jsonl'))
  .map((section) => [section.split('\n')[0], section.match(/```jsonl\n(.*?)\n```/s)[1].split('\n')]);
const PLANTS = /Boston fern.*€14\.50.*Fiddle-leaf fig.*€39\.00/s;

async function serve(config, map) {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'plants.card.json'), JSON.stringify(map));
  writeFileSync(join(folder, 'cuecard.json'), config);
  const app = await startApp({ config: join(folder, 'cuecard.json') });
  const { token } = await app.conversation({ id: 'visit-1', agent: 'nursery' });
  return { app, visitor: await visit(app.url, token) };
}

test("the guide's mapping draws its response", () => {
  expect(render(response, { map: mapping })).toEqual({ html: expect.stringMatching(PLANTS), warnings: [] });
});

test("the guide's config draws a posted response", async () => {
  const { app, visitor } = await serve(JSON.stringify(firstConfig), mapping);
  await app.post('visit-1', response, { tool: 'find_plants' });
  await expect.poll(() => visitor.entries().join()).toMatch(PLANTS);
});

test("the guide's gateway call draws a button that calls the API", async () => {
  const api = Object.assign(await startReceiver(), { respond: replyWith(response) });
  const withButton = structuredClone(mapping);
  Object.assign(withButton.uiData.products, button);
  const { origin } = new URL(api.endpoint.url);
  const config = JSON.stringify(gatewayConfig).replaceAll('https://api.nursery.example', origin);
  const { app, visitor } = await serve(config, withButton);

  const headers = { 'Cuecard-Conversation': 'visit-1' };
  const called = await app.request('GET', '/v1/agents/nursery/tools/find_plants?q=green', undefined, { headers });
  expect(called.json).toEqual(response);
  await expect.poll(() => visitor.entries().join()).toMatch(PLANTS);
  const card = visitor.entries().join();
  expect(card.split('Fiddle-leaf fig').at(-1)).not.toContain('Add to basket');

  const [address] = card.match(/cards\/[^/"]+/);
  await visitor.act(`${address}/press`, { id: randomUUID(), button: '0.1.0' });
  await expect.poll(() => api.attempts.at(-1)).toMatchObject({ path: '/basket', body: '{"sku":"fern-12"}' });
});

test.each(recipes)('the recipe "%s" gives what it says', (_, lines) => {
  const [sent, template, expected] = lines.map((line) => JSON.parse(line));
  const run = new Run(sent, { settings: {}, limits: defaultLimits });
  expect(run.fill(parseTemplate(template, ['mapping']))).toEqual(expected);
  expect(run.warnings).toEqual([]);
});
