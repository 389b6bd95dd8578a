import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as client from '../../src/client/index.ts';
import { readSettings } from '../../src/config/environment.ts';
import { variableFor } from '../../src/config/limits.ts';
import * as fields from '../../src/fields/index.ts';
import * as main from '../../src/index.ts';
import { startApp } from '../support/app.ts';

// What programs are written against. `npx vitest run surface -u` records an addition; a removal is a break.

const source = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
const typesIn = (path) =>
  [...source(path).matchAll(/(?<=[{,]\s+(?:type )?|^export \w+ )[A-Z]\w+/gm)].map(([name]) => name);
const methodsOf = (object) =>
  [object, Object.getPrototypeOf(object)].flatMap((each) =>
    each === Object.prototype ? [] : Object.getOwnPropertyNames(each),
  );

/** A line for each leaf, so that a diff shows exactly what went. Prose is free to change. */
function linesOf(value, path) {
  if (typeof value !== 'object' || value === null) return [`${path} = ${value}`];
  if (Array.isArray(value) && path.endsWith(' type')) return value.map((type) => `${path} = ${type}`);
  const children = Array.isArray(value)
    ? value.map((child) => [child?.name ?? '[]', child])
    : Object.entries(value).filter(
        ([key, child]) => !(/^(description|summary|name|version)$/.test(key) && typeof child === 'string'),
      );
  return children.length === 0 ? [path] : children.flatMap(([key, child]) => linesOf(child, `${path} ${key}`.trim()));
}

async function expectKept(file, lines) {
  const recorded = source(`test/compatibility/${file}`).split('\n').filter(Boolean);
  expect(
    recorded.filter((line) => !lines.includes(line)),
    'removed',
  ).toEqual([]);
  await expect(`${[...new Set(lines)].sort().join('\n')}\n`).toMatchFileSnapshot(file);
}

test('the OpenAPI document loses nothing', async () => {
  const { json } = await (await startApp()).request('GET', '/openapi.json');
  const lines = linesOf(json, '').filter((line) => !line.includes(' responses default '));
  await expectKept(
    'openapi.txt',
    lines.map((line) => line.replace(/^paths | (content|properties|parameters|schema)(?= )/g, '')),
  );
});

test('the package loses no export, method, widget option or variable', async () => {
  const { exports, bin } = JSON.parse(source('package.json'));
  const connection = client.createClient({ url: 'http://127.0.0.1', apiKey: 'key' });
  const groups = {
    entry: Object.keys(exports),
    command: Object.keys(bin),
    cuecard: [...Object.keys(main), ...typesIn('src/index.ts')],
    'cuecard/client': [...Object.keys(client), ...typesIn('src/client/index.ts'), ...typesIn('src/client/layouts.ts')],
    client: methodsOf(connection),
    conversation: methodsOf(connection.conversation('a')),
    cards: Object.keys(client.cards),
    fields: Object.keys(fields),
    widget: [...source('src/widget/api.ts').matchAll(/^(?: {2}(?:interface )?|export (?:default )?\w+ )(\w+)/gm)].map(
      ([, name]) => name,
    ),
    variable: Object.keys(readSettings({ apiKey: 'a', config: 'a', layouts: 'a', sqliteMaxBytes: 1 }, {})).map(
      variableFor,
    ),
  };
  await expectKept(
    'exports.txt',
    Object.entries(groups).flatMap(([group, names]) => names.map((name) => `${group}: ${name}`)),
  );
});
