import { expect, test, vi } from 'vitest';
import { PAGE_BYTES, PAGE_ENTRIES } from '../../src/store/store.ts';

export const entry = (key, seq, value = key, place = seq) => ({ key, place, seq, value });

export function commit(expectedSeq, seq, entries = [], jobs = []) {
  return { expectedSeq, head: { seq, state: `state ${seq}` }, entries, jobs };
}

/** What every engine must do. `open` returns an empty store that closes when the test ends. */
export function storeSuite(open) {
  test('an unknown conversation is undefined, and takes only a commit that creates it', async () => {
    const store = await open();
    expect(await store.get('a', ['k'])).toBeUndefined();
    expect(await store.read('a', 0)).toBeUndefined();
    expect(await store.commit('a', commit(1, 2))).toBe(false);
    expect(await store.commit('a', commit(0, 1))).toBe(true);
    expect(await store.commit('a', commit(0, 2))).toBe(false);
    expect(await store.get('a', [])).toEqual({ head: { seq: 1, state: 'state 1' }, entries: [] });
  });

  test('any text and large sequence numbers come back whole', async () => {
    const store = await open();
    const written = entry('k:{é} 1', 1_798_232_400_123, 'a\r\n\0b 😀 \ufeff"', 1_798_232_400_001);
    await store.commit('{a}:b é', commit(0, written.seq, [written]));
    expect((await store.get('{a}:b é', ['missing', written.key])).entries).toEqual([written]);
    expect((await store.read('{a}:b é', written.seq - 1)).entries).toEqual([written]);
    expect((await store.read('{a}:b é', written.seq)).entries).toEqual([]);
  });

  test('conversations whose ids overlap stay apart', async () => {
    const store = await open();
    const ids = ['a', 'a:entries', 'a:', 'a\tb', 'A'];
    for (const id of ids) await store.commit(id, commit(0, 1, [entry('k', 1, id)], [{ name: 'j', dueAt: 1 }]));
    await store.erase('a');
    for (const id of ids.slice(1)) expect((await store.read(id, 0)).entries).toEqual([entry('k', 1, id)]);
    expect((await store.claimDue(1, 10, 10)).map((job) => job.conversation).sort()).toEqual(ids.slice(1).sort());
  });

  test('read lists each entry once, by its last change, and skips unlisted ones', async () => {
    const store = await open();
    await store.commit('a', commit(0, 2, [entry('x', 1), entry('y', 2), entry('secret', 0)]));
    await store.commit('a', commit(2, 3, [entry('x', 3, 'new', 1)]));
    expect((await store.read('a', 0)).entries).toEqual([entry('y', 2), entry('x', 3, 'new', 1)]);
    expect(await store.read('a', 2)).toMatchObject({ head: { seq: 3 }, entries: [{ key: 'x' }], more: false });
    expect((await store.get('a', ['secret'])).entries).toEqual([entry('secret', 0)]);
  });

  test.each([
    ['count', PAGE_ENTRIES * 2 + 1, 'v', 3],
    ['size', 4, 'v'.repeat(PAGE_BYTES), 4],
  ])('pages are bounded by %s and join up', async (_, count, value, pages) => {
    const store = await open();
    const entries = Array.from({ length: count }, (_, index) => entry(`k${index}`, index + 1, value));
    await store.commit('a', commit(0, count, entries));
    const read = [await store.read('a', 0)];
    while (read.at(-1).more) read.push(await store.read('a', read.at(-1).entries.at(-1).seq));
    expect(read).toHaveLength(pages);
    expect(read.flatMap((page) => page.entries)).toEqual(entries);

    await store.commit('a', commit(count, count + 1, [entry('unlisted', 0), entry('later', count + 1)]));
    const back = [await store.readBack('a', count + 1)];
    while (back.at(-1).more) back.push(await store.readBack('a', back.at(-1).entries.at(-1).seq));
    expect(back).toHaveLength(pages);
    expect(back.flatMap((page) => page.entries)).toEqual(entries.toReversed());
  });

  test('of racing commits one wins, and the others leave nothing', async () => {
    const store = await open();
    await store.commit('a', commit(0, 1));
    const racers = Array.from({ length: 10 }, (_, n) =>
      commit(1, 2, [entry(`k${n}`, 2)], [{ name: `k${n}`, dueAt: 1 }]),
    );
    const won = await Promise.all(racers.map((racer) => store.commit('a', racer)));
    expect(won.filter(Boolean)).toHaveLength(1);
    const key = `k${won.indexOf(true)}`;
    expect((await store.read('a', 0)).entries).toEqual([entry(key, 2)]);
    expect(await store.claimDue(1, 10, 10)).toEqual([{ conversation: 'a', name: key }]);
  });

  test('a subscriber hears of its own conversation after the commit, until it leaves', async () => {
    const store = await open();
    // Connecting hints every subscriber, so let that pass first.
    await store.ping();
    const [seen, other, left] = [[], vi.fn(), vi.fn()];
    store.subscribe('a', async () => seen.push((await store.get('a', []))?.head.seq));
    store.subscribe('b', other);
    store.subscribe('a', left)();
    await store.commit('a', commit(0, 1));
    await expect.poll(() => seen).toContain(1);
    seen.length = 0;
    await store.erase('a');
    await expect.poll(() => seen).toContain(undefined);
    expect(other).not.toHaveBeenCalled();
    expect(left).not.toHaveBeenCalled();
  });

  test('a job is claimed when due, once for each lease, until a commit removes it', async () => {
    const store = await open();
    const job = { conversation: 'a', name: 'turn:1' };
    await store.commit('a', commit(0, 1, [], [{ name: job.name, dueAt: 100 }]));
    expect(await store.claimDue(99, 50, 10)).toEqual([]);
    expect((await Promise.all([store.claimDue(100, 50, 10), store.claimDue(100, 50, 10)])).flat()).toEqual([job]);
    expect(await store.claimDue(149, 50, 10)).toEqual([]);
    expect(await store.claimDue(150, 50, 10)).toEqual([job]);
    await store.commit('a', commit(1, 2, [], [{ name: job.name, dueAt: 1000 }]));
    expect(await store.claimDue(999, 50, 10)).toEqual([]);
    await store.commit('a', commit(2, 3, [], [{ name: job.name, dueAt: null }]));
    expect(await store.claimDue(10_000, 50, 10)).toEqual([]);
  });

  test('the earliest jobs are claimed first', async () => {
    const store = await open();
    await store.commit(
      'a',
      commit(
        0,
        1,
        [],
        [3, 1, 2].map((dueAt) => ({ name: `j${dueAt}`, dueAt })),
      ),
    );
    expect((await store.claimDue(5, 50, 2)).map((job) => job.name).sort()).toEqual(['j1', 'j2']);
  });

  test('expiries and other jobs are claimed apart, whichever are due first', async () => {
    const store = await open();
    const expiries = Array.from({ length: 5 }, (_, index) => `old ${index}`);
    for (const id of expiries) await store.commit(id, commit(0, 1, [], [{ name: 'expire', dueAt: 1 }]));
    await store.commit(
      'a',
      commit(
        0,
        1,
        [],
        [
          { name: 'call:expire', dueAt: 2 },
          { name: 'expire', dueAt: 99 },
        ],
      ),
    );
    expect(await store.claimDue(5, 50, 2, 'expiry')).toHaveLength(2);
    expect(await store.claimDue(5, 50, 2, 'prompt')).toEqual([{ conversation: 'a', name: 'call:expire' }]);
    expect(await store.claimDue(5, 50, 10, 'expiry')).toHaveLength(3);
    expect(await store.claimDue(5, 50, 10)).toEqual([]);
  });

  test('erasing takes entries and jobs, unless a commit came first', async () => {
    const store = await open();
    await store.commit('a', commit(0, 2, [entry('k', 2), entry('secret', 0)], [{ name: 'j', dueAt: 1 }]));
    expect(await store.erase('a', 1)).toBe(false);
    expect(await store.erase('a', 2)).toBe(true);
    expect(await store.erase('a')).toBe(false);
    await store.commit('a', commit(0, 1));
    expect((await store.get('a', ['k', 'secret'])).entries).toEqual([]);
    expect((await store.read('a', 0)).entries).toEqual([]);
    expect(await store.claimDue(5, 50, 10)).toEqual([]);
  });

  test('closing finishes accepted commits, and then the store is unavailable', async () => {
    const store = await open();
    await store.ping();
    const accepted = store.commit('a', commit(0, 1));
    await store.close();
    expect(await accepted).toBe(true);
    await expect(store.ping()).rejects.toMatchObject({ name: 'StoreUnavailable' });
    await expect(store.commit('b', commit(0, 1))).rejects.toMatchObject({ name: 'StoreUnavailable' });
  });
}
