// biome-ignore-all lint/suspicious/noTemplateCurlyInString: It is the config file's own syntax.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadAgents } from '../../src/config/agents.ts';
import { temporaryFolder } from '../support/app.ts';

function load(text, variables = {}) {
  const path = join(temporaryFolder(), 'agents.json');
  writeFileSync(path, text);
  return loadAgents(path, variables);
}

const shop = (agent) => JSON.stringify({ agents: { shop: agent } });

test('a file is read as people write it', () => {
  const text = shop({ origins: ['HTTPS://Shop.example:443/', '${SITE}', '*'], currency: 'usd' });

  expect(load(`\uFEFF${text}`, { SITE: 'http://localhost:8080' }).get('shop')).toEqual({
    origins: ['https://shop.example', 'http://localhost:8080', '*'],
    currency: 'USD',
  });
});

test.each([
  [shop({ origins: ['shop.example'] }), /origins.*must be an origin/],
  [shop({ origins: ['https://shop.example/cart'] }), /must be an origin/],
  [shop({ origins: ['https://*.example'] }), /must be an origin/],
  [shop({ origins: ['https://a.example, b.example'] }), /must be an origin/],
  [shop({ origins: ['https://shop.example:port'] }), /must be an origin/],
  [shop({ widget: { position: 'left' } }), /widget.*"position"/],
  [shop({ widget: { title: 7 } }), /widget\.title.*must be text/],
  [shop({ widget: { logo: 'logo.png' } }), /widget\.logo.*URL of an image/],
  [shop({ widget: { starters: 'Hi' } }), /widget\.starters.*list of texts/],
  [shop({ widget: { starters: ['Hi', ' '] } }), /widget\.starters.*1.*must not be empty/],
  [shop({ origin: [] }), /"origin"/],
  [shop({ shareOutput: 'no' }), /shareOutput.*true, false or a list/],
  [shop({ baseUrl: '${MISSING}' }), /MISSING, which is not set/],
  ['{"agents": {"my shop": {}}}', /my shop.*must be letters/],
  ['{"agents": {},}', /agents\.json.*line 1, column 14/],
])('%s is refused with its cause', (text, cause) => {
  expect(() => load(text)).toThrow(cause);
});

test('a missing file is named, and broken JSON is not quoted', () => {
  expect(() => loadAgents('absent.json', {})).toThrow(/^CUECARD_CONFIG \(absent\.json\).*no such file/);
  expect(() => load('{"agents": {"shop": {"baseUrl": hunter2, "currency": "USD"}}}')).toThrow(
    /unexpected 'h' at line 1, column \d+$/,
  );
});
