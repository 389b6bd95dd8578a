import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test as base, expect } from '../support/browser.ts';
import { temporaryFolder } from '../support/process.ts';
import { ServerProcess } from '../support/server.ts';

const test = base.extend<{ layouts: string }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern.
  layouts: async ({}, use) => {
    const folder = temporaryFolder();
    writeNote(folder.path, 'Old', 'rgb(200, 0, 0)');
    await use(folder.path);
    folder.remove();
  },
  server: async ({ layouts }, use) => {
    const env = { CUECARD_LAYOUTS: layouts, CUECARD_STORE: ':memory:' };
    const server = await new ServerProcess(env, ['src/cli.ts', 'serve', '--watch']).start();
    await use(server);
    await server.close();
  },
});

function writeNote(layouts: string, word: string, color: string): void {
  mkdirSync(join(layouts, 'note'), { recursive: true });
  writeFileSync(join(layouts, 'note/template.eta'), `<p class="note">${word} <%= it.data.n %></p>`);
  writeFileSync(join(layouts, 'note/style.css'), `.note { color: ${color} }`);
}

test('an open page keeps its cards, and draws the next with the edited template and style', async ({
  embed,
  server,
  conversation,
  layouts,
}) => {
  const notes = (await embed()).host.locator('.note');
  const post = (n: number) => server.post(conversation.id, { client_side_data: { toolType: 'note', uiData: { n } } });
  await post(1);
  await expect(notes).toHaveCSS('color', 'rgb(200, 0, 0)');

  writeNote(layouts, 'New', 'rgb(0, 0, 200)');
  await server.program.printed(/"reloaded"/);
  await post(2);
  await expect(notes).toHaveText(['Old 1', 'New 2']);
  await expect(notes.last()).toHaveCSS('color', 'rgb(0, 0, 200)');
});
