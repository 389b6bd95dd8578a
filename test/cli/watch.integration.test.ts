import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { toolResponse } from '../support/cards.ts';
import { cleanEnvironment, Program } from '../support/process.ts';
import { setupFolder } from '../support/setup-folder.ts';

const CLI = join(import.meta.dirname, '../../src/cli.ts');

function cuecard(args, { folder, env }, more = {}) {
  const program = new Program(process.execPath, [CLI, ...args], {
    cwd: folder,
    env: { ...cleanEnvironment(), ...env, ...more },
  });
  onTestFinished(() => program.kill('SIGKILL'));
  return program;
}

async function watching(files) {
  const setup = setupFolder({ 'config.json': {}, 'layouts/note/template.eta': '[<%= it.data.text %>]', ...files });
  const program = cuecard(['serve', '--watch'], setup, {
    PORT: '0',
    CUECARD_STORE: ':memory:',
    CUECARD_API_KEY: 'key',
  });
  const [, url] = await program.printed(/(http:\/\/127\.0\.0\.1:\d+)\//);
  const headers = { authorization: 'Bearer key', 'content-type': 'application/json' };
  const post = (path, body) => fetch(url + path, { method: 'POST', headers, body: JSON.stringify(body) });
  /** Makes a change, and returns the line that the server logs of it. */
  async function change(edit) {
    program.output = '';
    if (typeof edit === 'function') edit();
    else setup.save(edit);
    return (await program.printed(/^.*reloaded.*\n/m))[0];
  }
  return { ...setup, program, url, post, change };
}

test('check exits with 0 despite a warning, or 1 on a mistake, and writes nothing', async () => {
  const setup = setupFolder({
    'config.json': { agents: { a: { cards: { b: { toolType: 'c' } } } } },
    'layouts/.keep': '',
  });
  const [good, bad] = [cuecard(['check'], setup), cuecard(['check'], setup, { PORT: 'x' })];
  expect([await good.exited, await bad.exited]).toEqual([0, 1]);
  expect(good.output).toMatch(/^warning: .*agents\.a\.cards\.b\.toolType/m);
  expect(good.output).toContain('0 errors, 1 warning.');
  expect(bad.output).toMatch(/^error: PORT must/m);
  expect(readdirSync(setup.folder).sort()).toEqual(['config.json', 'layouts']);
}, 30_000);

test('a conversation in memory follows its config and mappings, and keeps the last good ones', async () => {
  const mapping = (word) => ({ toolType: 'note', uiData: { text: `${word} {{ n }}` } });
  const config = (find) => ({ 'config.json': { agents: { shop: { cards: { find } } } } });
  const { url, post, change, folder, program } = await watching(config(mapping('inline')));
  const { id, token } = await (await post('/v1/conversations', { agent: 'shop' })).json();
  const result = (n) => post(`/v1/conversations/${id}/results?tool=find`, { n });

  await result(1);
  expect(await change(config('cards/find.json'))).toMatch(/agents.shop.cards.find.*ENOENT.*Not reloaded/);
  await result(2);
  await change({ 'cards/find.json': mapping('file') });
  await result(3);
  expect(await change(() => writeFileSync(join(folder, 'cards/find.json'), '{"toolT'))).toMatch(/find.json.*line 1/);
  await result(4);
  await change({ 'cards/find.json': mapping('mended') });
  await result(5);

  const stream = await fetch(`${url}/v1/widget/stream`, { headers: { authorization: `Bearer ${token}` } });
  let text = '';
  for await (const chunk of stream.body.pipeThrough(new TextDecoderStream())) {
    text += chunk;
    if (text.includes(' 5]')) break;
  }
  expect(text.match(/\[\w+ \d\]/g)).toEqual(['[inline 1]', '[inline 2]', '[file 3]', '[file 4]', '[mended 5]']);
  expect(await program.kill()).toBe(0);
}, 30_000);

test('edited modules, their imports, styles and new folders are used, and a broken file is not', async () => {
  const esm = (mark) =>
    `import { word } from '../_shared/word.js'; export default { view: () => ({ text: word + '${mark}' }) }`;
  const files = (version) => ({
    'layouts/_shared/word.js': `export const word = 'word${version}'`,
    'layouts/note/layout.js': esm(`-js${version}`),
    'layouts/typed/layout.ts': `${esm(`-ts${version}`)} as object`,
    'layouts/typed/template.eta': '[<%= it.data.text %>]',
    'layouts/common/layout.js': "const word = require('./word.js'); module.exports = { view: () => word }",
    'layouts/common/word.js': `module.exports = 'cjs${version}'`,
    'layouts/common/template.eta': '[<%= it.data %>]',
    'layouts/note/phrases.json': { en: { a: 'b' } },
    'layouts/note/style.css': `.version${version} {}`,
  });
  const { url, post, change, folder } = await watching(files(1));
  const draw = async (name) =>
    (await (await post('/v1/render', toolResponse(name, { a: 1 }))).text()).match(/\[(.*)\]/)?.[1];
  const drawn = () => Promise.all(['note', 'typed', 'common', 'added'].map(draw));
  const styles = async () => (await fetch(`${url}/static/cards.css`)).text();

  expect(await drawn()).toEqual(['word1-js1', 'word1-ts1', 'cjs1', undefined]);
  expect(await styles()).toContain('.version1');
  await change({ ...files(2), 'layouts/added/template.eta': '[new]' });
  expect(await styles()).toContain('.version2');
  expect(await change({ 'layouts/note/layout.js': 'export default {' })).toMatch(/note\/layout.js.*Not reloaded/);
  expect(await change({ ...files(3), 'layouts/note/phrases.json': '{"en' })).toMatch(/phrases.json.*Not reloaded/);
  expect(await drawn()).toEqual(['word2-js2', 'word2-ts2', 'cjs2', 'new']);
  await change(files(3));
  await change(() => rmSync(join(folder, 'layouts/added'), { recursive: true }));
  expect(await drawn()).toEqual(['word3-js3', 'word3-ts3', 'cjs3', undefined]);
}, 30_000);
