import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { test as base, expect } from '../support/browser.ts';
import { ROOT } from '../support/manual.ts';
import { temporaryFolder } from '../support/process.ts';
import { followTutorial, Reader } from '../support/reader.ts';

// `npm start` less its install and build, which would rewrite the widget under other tests. test/slow runs the real one.
const NPM = `#!/bin/sh
[ "$*" = start ] || exit 1
[ -n "$CUECARD_CONFIG" ] || export CUECARD_DEMO=1
exec node '${join(ROOT, 'src/server.ts')}'`;

const test = base.extend<{ reader: Reader }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern.
  reader: async ({}, use) => {
    const folder = temporaryFolder();
    const bin = join(folder.path, 'bin');
    mkdirSync(bin);
    writeFileSync(join(bin, 'npm'), NPM, { mode: 0o755 });
    symlinkSync(join(ROOT, 'examples'), join(folder.path, 'examples'));
    const reader = new Reader(folder.path, {
      PATH: [bin, dirname(process.execPath), process.env.PATH].join(delimiter),
    });
    await use(reader);
    await reader.close();
    folder.remove();
  },
});

test('the tutorial works as it is written', ({ reader, page }) => followTutorial(reader, page));

test("the README's commands and page work as they are written", async ({ reader, page, site }) => {
  await reader.open('README.md');
  const [start, ...others] = reader.next().trim().split('\n');
  expect(others).toEqual(['npm test']);
  const [server, terminal] = [reader.terminal(), reader.terminal()];
  server.type(start);
  const [, url] = await server.printed(/Open (\S+)/);
  const [curl] = await server.printed(/curl (?:.*\\\n)*.*\n/);
  await page.goto(url);
  expect(await terminal.run(curl)).toContain('"warnings":[]');
  await expect(page.locator('agent-standard .cc-card')).toBeVisible();

  const replies = await terminal.run(reader.next());
  expect(replies).toContain('"warnings":[]');
  await page.goto(site.serve('/', reader.next().replace('TOKEN', replies.match(/"token":"(.*?)"/)[1])));
  await expect(page.locator('.cc-card')).toContainText(/Arc.*\$49\.50/s);

  terminal.type(`export PORT=0\n${reader.next()}`);
  await page.goto((await terminal.printed(/Open (http\S+)/))[1]);
  await expect(page.getByRole('button', { name: 'Confirm' })).toBeVisible();
  expect(reader.blocks).toEqual([]);
});
