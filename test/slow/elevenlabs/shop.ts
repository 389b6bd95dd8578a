import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { build } from 'esbuild';
import { onTestFinished, vi } from 'vitest';
import { root } from '../../../scripts/setup/shell.mjs';
import { addButton, startCartApi } from '../../support/cart-api.ts';
import { listen } from '../../support/ports.ts';
import { temporaryFolder } from '../../support/process.ts';
import { toolResponse } from '../../support/responses.ts';
import { API_KEY, ServerProcess } from '../../support/server.ts';
import { GATEWAY_KEY, startStandIn } from './stand-in.ts';

const recipe = readFileSync(join(root, 'docs/elevenlabs.md'), 'utf8');

const ask = { label: 'Ask', name: 'ask', value: { sku: 'coat' } };
const products = [
  { name: 'Rain coat', price: 120, actions: [ask] },
  { name: 'Wool cap', price: 25, actions: [addButton('cap')] },
];
const RESPONSES = {
  products: toolResponse('productList', { products }, { audioResponse: { text: 'I found two.' } }),
  delivery: toolResponse('choiceList', { prompt: 'Which delivery?', options: ['Post', 'Courier'] }),
};

/** A shop that follows docs/elevenlabs.md to the letter, with `script` on its page. Only the addresses are changed. */
export async function startShop(script: string) {
  const [api, folder, site, session] = [await startCartApi(), temporaryFolder(), createServer(), {}];
  const url = `http://localhost:${await listen(site)}`;
  const config = recipe
    .match(/```json\n(.*?)```/s)[1]
    .replace('https://shop.example', url)
    .replace('https://api.shop.example/products', `${url}/products`)
    .replace('https://api.shop.example/add', api.tools.add.url);
  writeFileSync(join(folder.path, 'agents.json'), config);
  const env = { CUECARD_CONFIG: join(folder.path, 'agents.json'), SHOP_GATEWAY_KEY: GATEWAY_KEY };
  const server = await new ServerProcess(env).start();
  const service = await startStandIn(`${server.url}/v1/agents/support/tools`);
  vi.stubEnv('CUECARD_API_KEY', API_KEY);
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    service.close();
    site.close().closeAllConnections();
    await Promise.all([server.close(), api.close()]);
    folder.remove();
  });

  const code = join(folder.path, 'recipe');
  writeRecipe(code, server.url);
  const backend = await import(`data:text/javascript,${encodeURIComponent(await bundle(join(code, 'backend.js')))}`);
  const files = {
    '/': [
      'text/html',
      `<!doctype html><html lang="en"><title>Shop</title><meta name="viewport" content="width=device-width">
      <link rel="stylesheet" href="/page.css"><script type="module" src="/page.js"></script>
      <h1>Shop</h1><button id="talk">Talk</button>`,
    ],
    '/page.css': ['text/css', readFileSync(join(code, 'page.css'))],
    '/page.js': ['text/javascript', await bundle(join(code, script))],
  };
  const routes = {
    '/products': ({ show }) => RESPONSES[show],
    '/voice/token': () => backend.token(session),
    '/voice/line': (body) => backend.line(session, body),
    '/voice/signed-url': () => `${service.url}/?agent_id=test`,
  };
  site.on('request', async (request, response) => {
    const route = routes[request.url];
    const [type, body] = route
      ? ['application/json', JSON.stringify((await route(JSON.parse(await text(request)))) ?? null)]
      : (files[request.url] ?? ['text/plain']);
    response.writeHead(body ? 200 : 404, { 'Content-Type': `${type}; charset=utf-8` }).end(body);
  });
  return { url, api, server, service, signOut: () => delete session.conversationId };
}

/** Each block of code whose first line is a comment with a file's name becomes that file. */
function writeRecipe(folder: string, cuecard: string): void {
  mkdirSync(folder);
  for (const [, name, code] of recipe.matchAll(/```\w+\n\/[/*] ([\w-]+\.\w+).*?\n(.*?)```/gs)) {
    writeFileSync(join(folder, name), code.replaceAll('https://cards.example.com', cuecard));
  }
}

async function bundle(file: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [file],
    bundle: true,
    format: 'esm',
    write: false,
    nodePaths: [join(import.meta.dirname, 'node_modules')],
    alias: { 'cuecard/client': join(root, 'src/client/index.ts') },
  });
  return outputFiles[0].text;
}
