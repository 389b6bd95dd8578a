import { describe, expect, test } from 'vitest';
import { check, checkShoppers } from '../faults/checker.ts';
import { runFaults } from '../faults/run.ts';

const seeds = (process.env.SEEDS ?? '1').split(',').map(Number);
const FULL = { results: 5000, conversations: 100, shoppers: 20, rounds: 2 };

describe.each(['redis', 'sqlite'])('on %s', (engine) => {
  test.each(seeds)('seed %i loses and repeats nothing', async (seed) => {
    const { journal, shoppers, faults, failures } = await runFaults({ ...FULL, engine, seed });
    const total = (part) => journal.flatMap((conversation) => conversation[part]);
    const connections = total('readers').reduce((sum, reader) => sum + (reader.connections ?? 0), 0);
    const [results, answers, webhooks] = ['results', 'answers', 'webhooks'].map((part) => total(part).length);
    const pressed = shoppers.flatMap(({ feed }) => feed);
    const presses = {
      all: pressed.length,
      unknown: pressed.filter(({ outcome }) => outcome?.unknown).length,
      toolCalls: shoppers.flatMap(({ toolCalls }) => toolCalls).length,
    };
    console.log(JSON.stringify({ engine, seed, faults, results, answers, webhooks, presses, connections, failures }));

    expect([...check(journal), ...checkShoppers(shoppers)].slice(0, 20)).toEqual([]);
    // Giving up on every press would also repeat none.
    expect(presses.unknown).toBeLessThan(presses.all / 10);
    expect(results).toBe(FULL.results);
    expect(failures[503]).toBeGreaterThan(0);
    expect(connections).toBeGreaterThan(5 * total('readers').length);
  });
});

test('a false acknowledgement, and a retry under a new id, are both found', async () => {
  const size = { seed: 1, results: 100, conversations: 3, shoppers: 2, rounds: 1, settleMs: 5000 };
  const plant = { r0: 'repeat', r50: 'loss', p1: 'repeat', p9: 'loss' };
  const { journal, shoppers } = await runFaults({ ...size, engine: 'redis', only: ['cut connections'], plant });
  expect(checkShoppers(shoppers).join('\n')).toMatch(/the tool or page repeated p1$/m);
  expect(checkShoppers(shoppers).join('\n')).toMatch(/the feed lost p9$/m);
  const findings = check(journal).join('\n');
  for (const part of ["stream's cards", "browser's cards", "browser's callbacks", "browser's speech"]) {
    expect(findings).toContain(`${part} repeated r0`);
    expect(findings).toContain(`${part} lost r50`);
  }
});
