import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect as baseExpect, type Page } from '@playwright/test';
import { codeBlocks } from './manual.ts';
import { freePort } from './ports.ts';
import { cleanEnvironment, Program } from './process.ts';

const expect = baseExpect.configure({ timeout: 20_000 });

/** Someone who works through a page's code blocks in order. Only the ports are changed, to free ones. */
export class Reader {
  readonly #terminals: Program[] = [];
  readonly #folder: string;
  readonly #env: NodeJS.ProcessEnv;
  blocks: ReturnType<typeof codeBlocks> = [];
  site = '';

  constructor(folder: string, env: NodeJS.ProcessEnv = {}) {
    this.#folder = folder;
    this.#env = { ...cleanEnvironment(), ...env };
  }

  async open(page: string): Promise<void> {
    const ports: Record<string, number> = { 3000: await freePort(), 4000: await freePort() };
    this.#env.PORT = String(ports[3000]);
    this.site = `http://127.0.0.1:${ports[4000]}`;
    this.blocks = codeBlocks(page).map((block) => ({
      ...block,
      code: block.code.replace(/\b[34]000\b/g, (port) => String(ports[port])),
    }));
  }

  /** Saves the files that come next, and returns the block after them. */
  next(): string {
    for (let block = this.blocks.shift(); block; block = this.blocks.shift()) {
      if (!block.file) return block.code;
      writeFileSync(join(this.#folder, block.file), block.code);
    }
    throw new Error('The page has no more code.');
  }

  /** Opens a shell. `type` sends it commands, and `run` also waits for them and returns what they printed. */
  terminal() {
    const options = { cwd: this.#folder, env: this.#env, detached: true, stdio: 'pipe' } as const;
    const shell = new Program('sh', ['-e'], options);
    this.#terminals.push(shell);
    const type = (commands: string) => shell.child.stdin?.write(`${commands}\n`);
    const run = async (commands: string) => {
      const mark = randomUUID();
      type(`echo ${mark}; {\n${commands}\n} 2>&1; echo ${mark}`);
      return (await shell.printed(new RegExp(`${mark}(.*)${mark}`, 's')))[1];
    };
    return { type, run, printed: (pattern: RegExp) => shell.printed(pattern), interrupt: () => interrupt(shell) };
  }

  async close(): Promise<void> {
    await Promise.all(this.#terminals.map(interrupt));
  }
}

/** Ctrl-C, which a terminal sends to the whole process group. */
async function interrupt({ child, exited }: Program): Promise<void> {
  child.stdin?.end();
  if (child.pid && child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGINT');
  await exited;
}

/** Does all that docs/tutorial.md says, and checks what it promises. */
export async function followTutorial(reader: Reader, page: Page): Promise<void> {
  await reader.open('docs/tutorial.md');
  const [first, third] = [reader.terminal(), reader.terminal()];
  const startCuecard = async () => {
    const second = reader.terminal();
    second.type(reader.next());
    await second.printed(/listening/);
    return second;
  };
  await first.run(reader.next());
  first.type(reader.next());
  await first.printed(/The site is at/);
  const cuecard = await startCuecard();

  await page.goto(reader.site);
  const id = page.locator('#conversation');
  await expect(id).not.toBeEmpty();
  await third.run(reader.next().replace('PASTE_THE_ID', await id.innerText()));
  expect(await third.run(reader.next())).toContain('"title":"Boston fern"');
  const cards = page.locator('.cc-card');
  await expect(cards).toHaveText([/Boston fern.*€14\.50.*Fiddle-leaf fig.*€39\.00/s]);

  await cuecard.interrupt();
  await startCuecard();
  await third.run(reader.next());
  const add = page.getByRole('button', { name: 'Add to basket' });
  const basket = cards.filter({ hasText: 'Your basket' });
  await add.click();
  await expect(basket).toHaveText([/Total\s*€14\.50/]);
  await add.click();
  await expect(basket).toHaveText([/Total\s*€29\.00/]);
  await page.reload();
  await expect(basket).toHaveText([/Total\s*€29\.00/]);
  await expect(add).toHaveCount(1);
  expect(reader.blocks).toEqual([]);
}
