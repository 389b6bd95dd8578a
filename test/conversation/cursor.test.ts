import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { cursorAt, resumeFrom } from '../../src/conversation/cursor.ts';
import { note, startApp } from '../support/app.ts';

const seeded = { seed: 8, numRuns: 300 };
const epoch = fc.stringMatching(/^[0-9a-f]{16}$/);
const seq = fc.nat({ max: 2 ** 45 });
const at = (epoch, seq) => ({ state: { epoch }, head: { seq } });

test('a cursor is honoured only in its own epoch, and never from beyond the head', () =>
  fc.assert(
    fc.property(epoch, seq, seq, (own, from, head) => {
      expect(resumeFrom(cursorAt(own, from), at(own, head))).toBe(from <= head ? from : undefined);
      expect(resumeFrom(cursorAt(`${own}0`, from), at(own, from))).toBeUndefined();
    }),
    seeded,
  ));

test('a mangled cursor gives a redraw, or a whole number within the conversation', () =>
  fc.assert(
    fc.property(epoch, fc.oneof(fc.string(), fc.double().map(String), fc.bigInt().map(String)), (own, tail) => {
      const from = resumeFrom(`${own}.${tail}`, at(own, 1000));
      expect(from).toBe(/^\d{1,15}$/.test(tail) && Number(tail) <= 1000 ? Number(tail) : undefined);
    }),
    seeded,
  ));

test('resuming from any cursor ends with the page that a fresh reader has', async () => {
  const app = await startApp({ progressMs: 1 });
  const page = (cards) => new Map(cards.map((html) => [html.match(/data-place="(\d+)"/)[1], html]));
  const step = fc.record({
    call: fc.constantFrom(...'abcd'),
    status: fc.constantFrom('pending', 'partial', 'success'),
  });
  const steps = fc.array(step, { maxLength: 6 });
  const property = fc.asyncProperty(steps, steps, async (earlier, later) => {
    const { id, token } = await app.conversation();
    async function postThenRead(posts, cursor) {
      for (const query of posts) await app.post(id, note(query.call), query);
      const stream = await app.read(token, { cursor });
      stream.close();
      return stream;
    }
    const first = await postThenRead(earlier);
    const resumed = await postThenRead(later, first.cursor);
    expect(resumed.cards.filter((html) => first.cards.includes(html))).toEqual([]);
    expect(page([...first.cards, ...resumed.cards])).toEqual(page((await postThenRead([])).cards));
  });
  await fc.assert(property, { ...seeded, numRuns: 15 });
});
