import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { version } from '../../src/config/package.ts';
import { render, stylesheet } from '../../src/render/render.ts';
import { temporaryFolder } from '../support/app.ts';
import { toolResponse } from '../support/cards.ts';
import { cleanEnvironment, Program } from '../support/process.ts';

const CLI = join(import.meta.dirname, '../../src/cli.ts');
const lamp = toolResponse('productList', { products: [{ name: 'Lamp', price: 5, url: '/lamp' }] });

function cuecard(args, input = '', env = {}) {
  const options = { input, env: { ...cleanEnvironment(), ...env }, encoding: 'utf8', maxBuffer: 2 ** 26 };
  return spawnSync(process.execPath, [CLI, ...args], options);
}

test('render draws a file with the options given', () => {
  const file = join(temporaryFolder(), 'my lamp.json');
  writeFileSync(file, JSON.stringify(lamp));
  const { html } = render(lamp, { locale: 'fr', currency: 'EUR', baseUrl: 'https://shop.example' });
  const flags = ['--locale', 'fr', '--currency=EUR', '--base-url', 'https://shop.example'];
  expect(cuecard(['render', file, ...flags])).toMatchObject({ status: 0, stdout: `${html}\n`, stderr: '' });
});

test('--page holds the card and its styles, and warnings go to standard error', () => {
  const { status, stdout, stderr } = cuecard(['render', '-', '--page'], JSON.stringify(lamp));
  expect(status).toBe(0);
  expect(stdout).toMatch(/^<!DOCTYPE html>/);
  expect(stdout).toContain(render(lamp).html);
  expect(stdout).toContain(stylesheet());
  expect(stderr).toMatch(/^warning: client_side_data\.uiData\.products\[0\]\.url: /m);
});

test('large output crosses a pipe whole', () => {
  const products = Array.from({ length: 500 }, (_, n) => ({ name: `Lamp ${n}`, description: '& '.repeat(200) }));
  const response = toolResponse('productList', { products });
  const { stdout } = cuecard(['render'], JSON.stringify(response));
  expect(stdout.length).toBeGreaterThan(200_000);
  expect(stdout).toBe(`${render(response).html}\n`);
});

test.each([
  [1, ['render'], 'error: client_side_data.toolType: must name a layout', '{"client_side_data":{}}'],
  [1, ['render'], 'The JSON cannot be read', '{\n"a":\n\u001b}'],
  [1, ['render'], 'the limit is 5 (CUECARD_MAX_RESULT_BYTES)', '[1,2,3]', { CUECARD_MAX_RESULT_BYTES: '5' }],
  [2, ['render', 'absent.json'], 'Cannot read absent.json: no such file'],
  [2, ['render', '.'], 'it is a directory'],
  [2, ['render', '--pgae'], "Unknown option '--pgae'"],
  [2, ['render', '--time-zone', 'Mars'], '--time-zone must be an IANA time zone'],
  [2, ['render', 'a', 'b'], 'takes one file'],
  [2, ['serve', '--port', 'http'], 'must be a number'],
  [2, ['draw'], '"draw" is not a command'],
])('exit %i and one line for %j: %s', (status, args, message, input = '', env = {}) => {
  const result = cuecard(args, input, env);
  expect(result).toMatchObject({ status, stdout: '', stderr: expect.stringContaining(message) });
  expect(result.stderr).toMatch(/^\P{Cc}+\n$/u);
});

test('--help and --version', () => {
  expect(cuecard(['render', '--help'])).toMatchObject({ status: 0, stdout: expect.stringContaining('--base-url') });
  expect(cuecard(['--version'])).toMatchObject({ status: 0, stdout: `${version}\n` });
});

test('the flags of serve win over variables', async () => {
  const env = { ...cleanEnvironment(), PORT: 'none', CUECARD_DEMO: '0' };
  const server = new Program(process.execPath, [CLI, 'serve', '--port', '0', '--demo'], {
    cwd: temporaryFolder(),
    env,
  });
  onTestFinished(() => server.kill('SIGKILL'));
  const [, url] = await server.printed(/(http:\/\/127\.0\.0\.1:\d+)\D/);
  expect(await (await fetch(url)).text()).toContain('<agent-standard');
  expect(await server.kill()).toBe(0);
});

test('map drafts a mapping for what is inside a wrapper, and render draws through it', () => {
  const plants = JSON.stringify({ plants: [{ name: 'Fern', price: 4.5 }] });
  const wrapped = JSON.stringify({ content: [{ type: 'text', text: plants }] });
  const { status, stdout, stderr } = cuecard(['map', '-'], `\ufeff${wrapped}`);
  expect(status).toBe(0);
  expect(stderr).toMatch(/^note: The sample names no currency/);
  const file = join(temporaryFolder(), 'plants.json');
  writeFileSync(file, stdout);
  expect(cuecard(['render', '--map', file], plants)).toMatchObject({
    stdout: expect.stringContaining('Fern'),
    stderr: '',
  });
});

test.each([
  ['broken JSON', [], '{"a": }', 1, 'line 1'],
  ['a failed call', [], '{"content": [], "isError": true}', 1, 'a failed call'],
  ['a card', [], JSON.stringify(lamp), 1, 'needs no mapping'],
  ['too many bytes', [], `"${'a'.repeat(2000)}"`, 1, 'CUECARD_MAX_RESULT_BYTES'],
  ['two files', ['a', 'b'], '', 2, 'takes one file'],
])('map refuses %s', (_, args, input, status, message) => {
  const result = cuecard(['map', ...args], input, { CUECARD_MAX_RESULT_BYTES: '1000' });
  expect(result).toMatchObject({ status, stdout: '', stderr: expect.stringContaining(message) });
});
