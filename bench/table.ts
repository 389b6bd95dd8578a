import { ServerProcess } from '../test/support/server.ts';
import { quantile } from './figures.ts';
import { longTable } from './worst-inputs.ts';

const REPEATS = 9;

/** Sorts and searches 10,000 rows through the fragment route. */
export default async function table(): Promise<void> {
  await using stack = new AsyncDisposableStack();
  const server = stack.adopt(await new ServerProcess().start(), (each) => each.close());
  const { id, token } = await server.conversation();
  await server.post(id, { client_side_data: { toolType: 'dataTable', uiData: longTable() } }, { call: 'table' });
  const time = async (query: string): Promise<number> => {
    const start = performance.now();
    const headers = { Authorization: `Bearer ${token}` };
    const response = await fetch(`${server.url}/v1/widget/cards/table?${query}`, { headers });
    const html = await response.text();
    if (!html.includes('<td')) throw new Error(`${query} drew no rows: ${html}`);
    return Math.round((performance.now() - start) * 10) / 10;
  };

  const results = [];
  // The first request also reads the stored table.
  for (const query of [
    'page=2',
    'sort=Id',
    'sort=Name',
    'sort=-Total',
    'sort=Day',
    'sort=Written',
    'q=bogota',
    'q=zoe&sort=-Name',
  ]) {
    const first = await time(query);
    const repeats = [];
    for (let run = 0; run < REPEATS; run++) repeats.push(await time(query));
    const median = quantile(repeats, 0.5);
    results.push({ query, 'first ms': first, 'repeated ms': median });
  }
  console.log('\nA table of 10,000 rows');
  console.table(results);
}
