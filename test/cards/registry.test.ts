import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { loadLayouts } from '../../src/cards/registry.ts';
import { note, startApp, temporaryFolder } from '../support/app.ts';
import { layouts, toolResponse } from '../support/cards.ts';

function folderOf(files) {
  const folder = temporaryFolder();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

const render = (server, response, query = '') => server.request('POST', `/v1/render${query}`, response);

test('a template alone is a layout, may replace a built-in one, and can read and format', async () => {
  const template = `\ufeff<p><%= it.format.text(it.data.name) %>|<%= it.format.money(it.data.price, 'eur') %>|<%= it.format.date(it.data.day) %>|<%= it.format.link(it.data.url) %>|<%= it.data.raw %></p>\r\n`;
  const server = await startApp({
    layouts: folderOf({ 'product-list/template.eta': template, '.git/x': '', 'a.md': '' }),
  });
  const uiData = { name: '<b>Arc</b>', price: '9.5', day: '2027-03-01', url: 'javascript:1', raw: '<i>' };
  const { text } = await render(server, toolResponse('productList', uiData), '?locale=de');
  expect(text).toContain('"body"><p>Arc|9,50\u00a0€|01.03.2027||&lt;i&gt;</p>');
});

test.each([
  ['en', '1 bag|Sold out|Yes'],
  ['nl-BE', '1 tas|Sold out|Yes'],
  ['de', '1 bag|Ausverkauft|Ja'],
  ['ja', '1 bag|'],
])("a custom layout's phrases fall back on the built-in ones, then on English: %s", async (locale, text) => {
  const phrases = {
    en: { bags: { one: '{count} bag', other: '{count} bags' }, outOfStock: 'Sold out' },
    nl: { bags: { one: '{count} tas', other: '{count} tassen' } },
  };
  const template = `<%= it.t('bags', { count: 1 }) %>|<%= it.t('outOfStock') %>|<%= it.t('yes') %>`;
  const folder = folderOf({ 'a/template.eta': template, 'a/phrases.json': JSON.stringify(phrases) });
  const server = await startApp({ layouts: folder });
  expect((await render(server, toolResponse('a', {}), `?locale=${locale}`)).text).toContain(text);
  const products = toolResponse('productList', { products: [{ name: 'Arc', availability: false }] });
  expect((await render(server, products, '?locale=en')).text).toContain('Out of stock');
});

test("each built-in layout's script is the one in its folder", () => {
  for (const { folder, script } of layouts.byName.values()) {
    const files = readdirSync(folder).filter((file) => file.endsWith('.browser.ts'));
    expect(files).toEqual(script ? [`${script}.browser.ts`] : []);
  }
});

test('a custom layout has the script of the layout that it replaces, and no other', () => {
  const files = { 'date-picker/template.eta': '', 'contactCard/template.eta': '', 'a/template.eta': '' };
  const { byName } = loadLayouts(folderOf({ ...files, 'a/layout.js': 'export default { script: "chat" }' }));
  const scripts = ['datePicker', 'contactCard', 'a'].map((name) => byName.get(name).script);
  expect(scripts).toEqual(['calendar', 'download', undefined]);
});

test('the worked example reads, warns, refuses and brings its style', async () => {
  const server = await startApp({ layouts: 'examples/layouts' });
  const [{ response }] = JSON.parse(readFileSync('examples/layouts/flight-status/examples.json', 'utf8'));
  expect((await render(server, response, '?timeZone=Europe/Oslo')).text).toMatch(/10:30.*€79\.00/s);
  const { id } = await server.conversation();
  const odd = await server.post(id, toolResponse('flightStatus', { flight: 'A', gate: true }));
  expect(odd.json.warnings[0].path).toBe('client_side_data.uiData.gate');
  expect((await server.post(id, toolResponse('flightStatus', {}))).status).toBe(422);
  expect((await server.request('GET', '/static/cards.css')).text).toContain('.flight-route');
});

test.each([
  ['template.eta', { 'a/style.css': '' }, 'no such file'],
  ['template.eta', { 'a/template.eta': '<% if ( %>' }, 'Bad template syntax'],
  ['layout.js', { 'a/template.eta': '', 'a/layout.js': 'export default {' }, 'Unexpected'],
  ['layout.js', { 'a/template.eta': '', 'a/layout.js': 'export const schema = 1' }, 'default export'],
  ['examples.json', { 'a/template.eta': '', 'a/examples.json': '[{}]' }, 'name'],
])('a broken %s stops the start with one line: %j', (file, files, cause) => {
  expect(() => loadLayouts(folderOf(files))).toThrow(new RegExp(`^.*a/${file}: .*${cause}.*$`));
});

test.each([
  { 'a/template.eta': '<%= it.data.no.such %>' },
  {
    'a/template.eta': '',
    'a/layout.js': 'export default ({ z }) => ({ schema: z.unknown().transform((d) => d.no.such) })',
  },
])('a layout that throws gets the generic view and a log line: %#', async (files) => {
  const server = await startApp({ layouts: folderOf(files) });
  const { id, token } = await server.conversation();
  await server.post(id, toolResponse('a', { kept: 1 }));
  expect((await server.read(token)).cards[0]).toMatch(/data-layout="generic".*kept/s);
  expect(server.logs.filter((line) => line.includes('A layout failed'))).toEqual([
    expect.stringContaining('"layout":"a"'),
  ]);
});

test('a question that throws leaves a receipt, and later cards arrive', async () => {
  const layout = 'export default ({ z }) => ({ answer: { schema: z.any(), question: (data) => data.no.such } })';
  const server = await startApp({ layouts: folderOf({ 'a/template.eta': '', 'a/layout.js': layout }) });
  const { id, token } = await server.conversation();
  await server.post(id, toolResponse('a', {}), { call: 'asked' });
  const reply = await server.request('POST', '/v1/widget/cards/asked/answer', { value: 'Blue' }, { key: token });
  expect(reply.status).toBe(200);
  await server.post(id, note('Later'));
  expect((await server.read(token)).cards.join()).toMatch(/data-state="answered".*Blue.*Later/s);
  expect(server.logs.join()).toContain('A layout failed');
});

test('an entry that cannot be drawn is logged, and hides no other', async () => {
  const server = await startApp();
  const { id, token } = await server.conversation();
  const { head } = await server.store.get(id, []);
  const seq = head.seq + 1;
  const entries = [{ key: 'call:damaged', place: seq, seq, value: '{' }];
  await server.store.commit(id, { expectedSeq: head.seq, head: { ...head, seq }, entries, jobs: [] });
  await server.post(id, note('Later'));
  expect((await server.read(token)).cards).toEqual([expect.stringContaining('Later')]);
  expect(server.logs.join()).toContain('An entry could not be drawn');
});

test.each([
  ['{"de":{}}', 'must have "en"'],
  ['{"en":{},"pt-BR":{}}', 'no region'],
  ['{"en":{"bags":{"one":"A bag"}}}', 'bags.*"other"'],
  ['["Good morning"]', 'record'],
])('a layout whose phrases.json is %s still loads, with a warning', (phrases, cause) => {
  const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const { byName } = loadLayouts(folderOf({ 'a/template.eta': '', 'a/phrases.json': phrases }));
  expect(byName.get('a').translator('en')('yes')).toBe('Yes');
  expect(warn.mock.calls).toEqual([[expect.stringMatching(`a/phrases.json: .*${cause}`)]]);
});
