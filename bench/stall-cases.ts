import { setTimeout } from 'node:timers/promises';
import { toolResponse } from '../test/support/responses.ts';
import { longTable, WORST_CARDS, WORST_MARKDOWN } from './worst-inputs.ts';
import { WORST_MAPPINGS } from './worst-mappings.ts';

/** One conversation on a server of its own. */
export interface Stage {
  /** A request with the API key, to a path under the conversation. */
  send(method: string, path: string, body?: RequestInit['body']): Promise<string>;
  /** A visitor's request for another view of a card. */
  view(call: string, query: string): Promise<void>;
  /** Draws a response with `POST /v1/render`. */
  render(body: string): Promise<void>;
  /** Opens the row's number of streams at once, and reads their history. */
  watch(): Promise<void>;
  /** Waits until every stream has all that was posted. */
  delivered(): Promise<void>;
}

export interface StallCase {
  /** The mapping of the tool `find`. */
  mapping?: object;
  /** Not measured. */
  prepare?(stage: Stage): Promise<unknown>;
  run(stage: Stage): Promise<void>;
  /** Where the number of viewers makes no difference. */
  viewers?: number[];
}

function posting(path: string, make: () => unknown): StallCase {
  return {
    prepare: (stage) => stage.watch(),
    async run(stage) {
      await stage.send('POST', path, JSON.stringify(make()));
      await stage.delivered();
    },
  };
}

async function postTables(stage: Stage, count: number): Promise<void> {
  const table = longTable();
  for (let call = 0; call < count; call++) {
    const response = toolResponse('dataTable', table, { metadata: { title: `Table ${call}` } });
    await stage.send('POST', `/results?call=${call}`, JSON.stringify(response));
  }
}

function viewingTables(count: number, queries: string[]): StallCase {
  return {
    viewers: [1],
    prepare: (stage) => postTables(stage, count).then(stage.watch),
    async run(stage) {
      for (const query of queries) for (let call = 0; call < count; call++) await stage.view(String(call), query);
    },
  };
}

/** The first search and sort of a table. */
function viewing(make: () => unknown): StallCase {
  return {
    viewers: [1],
    prepare: (stage) => stage.send('POST', '/results?call=0', JSON.stringify(toolResponse('dataTable', make()))),
    run: (stage) => stage.view('0', 'q=1&sort=1'),
  };
}

async function* slowText(): AsyncGenerator<Uint8Array> {
  const frame = (event: object) => Buffer.from(`data: ${JSON.stringify(event)}\n\n`);
  for (let delta = 0; delta < 250; delta++) {
    yield frame({ type: 'text-delta', id: 't', delta: 'some words'.padEnd(100, ' and more') });
    await setTimeout(120);
  }
  yield frame({ type: 'text-end', id: 't' });
  yield frame({ type: 'finish' });
}

export const STALL_CASES: Record<string, StallCase> = {
  ...Object.fromEntries([
    ...Object.entries(WORST_CARDS).flatMap(([layout, inputs]) =>
      Object.entries(inputs).map(([name, make]) => [
        `${layout}: ${name}`,
        posting('/results', () => toolResponse(layout, make())),
      ]),
    ),
    ...Object.entries(WORST_MAPPINGS).map(([name, { mapping, response, isRefused = false }]) => [
      `Mapping: ${name}`,
      {
        mapping,
        viewers: [1],
        prepare: (stage) => stage.watch(),
        async run(stage) {
          const reply = await stage.send('POST', '/results?tool=find', JSON.stringify(response()));
          if (/CUECARD_MAX_/.test(reply) !== isRefused) throw new Error(reply);
          await stage.delivered();
        },
      } satisfies StallCase,
    ]),
    ...Object.entries(WORST_MARKDOWN).map(([name, make]) => [
      `Markdown: ${name}`,
      posting('/messages', () => ({ role: 'assistant', text: make() })),
    ]),
    ...Object.entries(WORST_CARDS.dataTable).map(([name, make]) => [`Search and sort: ${name}`, viewing(make)]),
  ]),
  'Render 10,000 rows': {
    viewers: [1],
    run: (stage) => stage.render(JSON.stringify(toolResponse('dataTable', longTable()))),
  },
  'Download 10,000 rows': {
    ...viewing(WORST_CARDS.dataTable['typed columns']),
    run: (stage) => stage.view('0/download', 'sort=1'),
  },
  'Open 45 tables': { prepare: (stage) => postTables(stage, 45), run: (stage) => stage.watch() },
  'Search 12 tables in turn': viewingTables(12, ['q=bogota', 'q=zoe', 'q=1526']),
  'Sort 12 tables in turn': viewingTables(12, ['sort=Name', 'sort=-Total', 'sort=Written']),
  'Erase 31 MB': {
    viewers: [1],
    prepare: (stage) => postTables(stage, 45).then(stage.watch),
    // An engine may go on clearing up after it has answered.
    run: (stage) => stage.send('DELETE', '').then(() => setTimeout(2000)),
  },
  'Stream 25 kB of text': {
    prepare: (stage) => stage.watch(),
    run: (stage) => stage.send('POST', '/streams/ai-sdk', ReadableStream.from(slowText())).then(stage.delivered),
  },
};
