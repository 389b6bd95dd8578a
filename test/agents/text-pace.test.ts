import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { History } from '../../src/agents/protocols/history.ts';
import { protocols } from '../../src/agents/protocols/index.ts';
import { ReplyWriter } from '../../src/agents/reply-writer.ts';
import { defaultLimits } from '../../src/config/limits.ts';
import { Draft } from '../../src/conversation/draft.ts';
import { sse } from '../support/agents.ts';
import { startApp } from '../support/app.ts';

/** Streams deltas on a false clock, each followed by its gap. A stream sends a text at most as often as it is stored. */
async function stream(deltas: [text: string, gapMs: number][], limits = defaultLimits) {
  const app = await startApp();
  const { id } = await app.conversation();
  const { conversations } = app;
  const { settings, state } = await conversations.change(id, [], (draft) => draft);
  const publish = vi.spyOn(Draft.prototype, 'publish');
  const keep = vi.spyOn(Draft.prototype, 'keep');
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date'] });
  onTestFinished(() => void vi.useRealTimers().restoreAllMocks());
  const stored = () => publish.mock.calls.filter(([kind]) => kind === 'message').map((call) => call[3].length);
  const shown = [];
  const turnMargins = [];
  const encode = (event) => Buffer.from(sse(event));
  async function* body() {
    yield encode({ type: 'text-start', id: 't' });
    for (const [delta, gap] of deltas) {
      yield encode({ type: 'text-delta', id: 't', delta });
      for (let left = gap; left > 0; left -= 1000) {
        vi.advanceTimersByTime(Math.min(left, 1000));
        await new Promise(setImmediate);
        await conversations.change(id, [], () => {});
      }
      shown.push(stored().at(-1));
      turnMargins.push(keep.mock.calls.findLast(([kind]) => kind === 'turn')[2].silentAt - Date.now());
    }
    yield encode({ type: 'text-end', id: 't' });
    yield encode({ type: 'finish' });
  }
  const conversation = { id, epoch: state.epoch };
  const options = { conversation, turn: 't', settings, protocol: protocols['ai-sdk'], history: new History() };
  expect(await new ReplyWriter({ conversations, limits }, options).read(body())).toBe('finished');
  return { shown, turnMargins, last: stored().at(-1), written: stored().reduce((sum, length) => sum + length) };
}

const steady = (count, length, gap) => Array(count).fill(['a'.repeat(length), gap]);

describe('a streamed text', () => {
  test.each([
    [250, 120, 12],
    [2500, 120, 10],
    [250, 1000, 24],
  ])('of %i deltas, %i ms apart, is written at most %i times over', async (count, gap, times) => {
    const { written, last } = await stream(steady(count, 100, gap));
    expect(last).toBe(count * 100);
    expect(written).toBeLessThan(times * last);
  });

  test('is shown at each delta while it is short', async () => {
    const { shown } = await stream(steady(75, 20, 120));
    expect(shown).toEqual(shown.map((_, index) => 20 * (index + 1)));
  });

  test('is shown whole within a second of a pause, however long it is', async () => {
    const { shown } = await stream([...steady(250, 100, 120), ['b', 1000], ['c', 1000]]);
    expect(shown.slice(-2)).toEqual([25_001, 25_002]);
  });

  test('keeps its turn from timing out while it is held back', async () => {
    const limits = { ...defaultLimits, turnTimeoutMs: 20_000 };
    const { turnMargins } = await stream([...steady(1, 200_000, 120), ...steady(500, 1, 300)], limits);
    expect(Math.min(...turnMargins)).toBeGreaterThan(100_000);
  });
});

test("a tool's progress between the deltas of a text does not have that text written each time", async () => {
  const app = await startApp({ progressMs: 60_000 });
  const { id } = await app.conversation();
  const publish = vi.spyOn(Draft.prototype, 'publish');
  onTestFinished(() => publish.mockRestore());
  const steps = Array.from({ length: 50 }, (_, step) => [
    { type: 'text-delta', id: 't', delta: 'word ' },
    { type: 'tool-output-available', toolCallId: 'a', output: { step }, preliminary: true },
  ]);
  const call = { type: 'tool-input-available', toolCallId: 'a', toolName: 'find' };
  const body = sse(call, { type: 'text-start', id: 't' }, ...steps.flat(), { type: 'finish' });
  await app.request('POST', `/v1/conversations/${id}/streams/ai-sdk`, body);
  expect(publish.mock.calls.filter(([kind]) => kind === 'message').map((each) => each[3].length)).toEqual([5, 250]);
});
