import * as fc from 'fast-check';
import { card, expect, test } from '../support/browser.ts';
import { failure, finishTurn, openRecordingPage, success } from '../support/recording-page.ts';

const TURNS = ['a', 'b', 'c'];
const callArbitrary = fc.record({
  tool: fc.constantFrom('plain', 'plain', 'drawn', 'private'),
  turn: fc.constantFrom(undefined, ...TURNS),
  ending: fc.constantFrom('card', 'card', 'bare', 'error'),
});
const stepArbitrary = fc.oneof(
  {
    weight: 12,
    arbitrary: fc.record({ post: fc.constantFrom('pending', 'partial', 'final', 'final'), call: fc.nat(11) }),
  },
  { weight: 2, arbitrary: fc.record({ finish: fc.constantFrom(...TURNS) }) },
  { weight: 4, arbitrary: fc.record({ page: fc.constantFrom('drop', 'drop', 'resume', 'redraw', 'reload') }) },
);

/** What a page must show, speak and report, with no notion of streams or sequence numbers. */
class Model {
  places = new Map();
  said = [];
  reports = [];
  #final = new Set();
  #finished = new Set();
  #waiting = [];
  #reportedBeforeDrop: number | undefined;

  get shown() {
    return [...this.places.values()].filter(Boolean);
  }

  progress(call, title?) {
    if (this.#final.has(call)) return;
    this.places.set(call, title ? `partial ${title}` : (this.places.get(call) ?? 'pending'));
  }

  final(call, { tool, turn, ending }, body) {
    if (this.#final.has(call)) return;
    this.#final.add(call);
    this.places.set(call, tool === 'drawn' ? `own ${call}` : { card: `card ${call}`, error: 'error' }[ending]);
    if (ending === 'card') this.said.push(`Said ${call}.`);
    if (tool === 'private') return;
    const result = ending === 'error' ? failure(tool, body.error) : success(tool, body);
    if (!turn || this.#finished.has(turn)) this.reports.push(result);
    else this.#waiting.push({ turn, result });
  }

  finish(turn) {
    if (this.#finished.has(turn)) return;
    this.#finished.add(turn);
    for (const each of this.#waiting) if (each.turn === turn) this.reports.push(each.result);
  }

  get dropped() {
    return this.#reportedBeforeDrop !== undefined;
  }

  drop() {
    this.#reportedBeforeDrop ??= this.reports.length;
  }

  resume() {
    this.#reportedBeforeDrop = undefined;
  }

  /** The new page speaks and reports what the old one missed. */
  reload() {
    this.reports = this.reports.slice(this.#reportedBeforeDrop ?? Infinity);
    this.resume();
  }
}

test('random posts, retries, finishes, drops and reloads agree with the model', async ({
  page,
  site,
  server,
  network,
  speech,
}) => {
  const exactly = (length) => ({ minLength: length, maxLength: length });
  const scripts = [fc.array(callArbitrary, exactly(12)), fc.array(stepArbitrary, exactly(36))] as const;
  const property = fc.asyncProperty(...scripts, async (calls, steps) => {
    const { id, token } = await server.conversation({ shareOutput: ['plain', 'drawn'] });
    const options = 'uiRenderers: { drawn: drawNode, private: drawNode }';
    const widget = await openRecordingPage(page, site, { token, options, via: network.url });
    const model = new Model();
    const earlierSpeech = speech.said().length;
    const observe = async () => ({
      shown: await widget.shown(),
      reports: await widget.reports(),
      said: speech.said().slice(earlierSpeech),
    });
    const agree = () =>
      expect
        .poll(observe, { intervals: [10] })
        .toEqual({ shown: model.shown, reports: model.reports, said: model.said });

    async function post(kind, index, title) {
      const { tool, turn, ending } = calls[index];
      const call = `c${index}`;
      const send = (status, body?) => server.post(id, body, { tool, call, status, ...(turn && { turn }) });
      if (kind === 'final') {
        const output = { response: call, ...(ending === 'card' && card(call, `Said ${call}.`)) };
        const body = ending === 'error' ? { error: call } : output;
        await send(ending === 'error' ? 'error' : 'success', body);
        model.final(call, calls[index], body);
      } else {
        await send(kind, kind === 'partial' ? card(title, 'Never said.') : undefined);
        model.progress(call, kind === 'partial' ? title : undefined);
      }
    }

    async function disturb(how) {
      if (!model.dropped) await agree();
      if (how === 'drop') {
        network.refuse();
        model.drop();
      } else if (how === 'reload') {
        if (model.dropped) await page.goto('about:blank');
        network.recover();
        await openRecordingPage(page, site, { token, options, via: network.url });
        model.reload();
      } else {
        await widget.reconnect(model.dropped ? network.recover : network.cut, { redraw: how === 'redraw' });
        model.resume();
      }
    }

    const ending = [...TURNS.map((finish) => ({ finish })), { page: 'redraw' }];
    for (const [number, step] of [...steps, ...ending].entries()) {
      if (step.post) await post(step.post, step.call, `step ${number}`);
      else if (step.page) await disturb(step.page);
      else {
        await finishTurn(server, id, step.finish);
        model.finish(step.finish);
      }
    }
    await agree();
  });
  const { MODEL_SEED = 5, MODEL_RUNS = 3 } = process.env;
  await fc.assert(property, { seed: Number(MODEL_SEED), numRuns: Number(MODEL_RUNS), endOnFailure: true });
});
