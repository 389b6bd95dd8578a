import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check } from '../../src/cli/check/command.ts';
import { toolResponse } from '../support/cards.ts';
import { setupFolder } from '../support/setup-folder.ts';

function found(files, variables = {}) {
  const { folder, env } = setupFolder({ 'layouts/.keep': '', 'config.json': {}, ...files });
  const { errors, warnings } = check({ ...env, ...variables });
  const lines = (set) => [...set].map((line) => line.replaceAll(join(folder, '/'), ''));
  return { errors: lines(errors), warnings: lines(warnings) };
}
const starting = (...starts) => starts.map((start) => expect.stringMatching(`^${RegExp.escape(start)}`));

test('one run names the mistakes of the variables, layouts, config and mappings', () => {
  const shop = {
    origins: ['shop.example'],
    baseUrl: `\${SHOP_URL}`,
    shareOutput: false,
    tools: { add: { url: 'http://127.0.0.1/add', failIf: 'a[' } },
    cards: { find: 'find.json', gone: 'gone.json', inline: [{ toolType: 'summary', $fi: 'a' }, 3] },
  };
  const example = (name, uiData) => ({ name, response: toolResponse('seat', uiData) });
  const files = {
    'config.json': { agents: { shop } },
    'find.json': { toolType: 'summary', uiData: { a: '{{ a[ }}', b: [{ $each: 'b[' }] } },
    'layouts/broken/template.eta': '<% if ( %>',
    'layouts/broken/layout.js': 'export default {',
    'layouts/seat/template.eta': '<%= it.data.row.name %>',
    'layouts/seat/layout.js': 'export default ({ z }) => ({ schema: z.looseObject({ seat: z.number() }) })',
    'layouts/seat/examples.json': [
      example('Fine', { seat: 1, row: {} }),
      example('Unfit', {}),
      example('Throws', { seat: 1 }),
    ],
  };
  expect(found(files, { PORT: 'x', CUECARD_DEMO: 'maybe', CUECARD_MAX_ROWS: '0' }).errors).toEqual(
    starting(
      'PORT must',
      'CUECARD_DEMO must',
      'CUECARD_MAX_ROWS must',
      'layouts/broken/layout.js: ',
      'layouts/broken/template.eta: ',
      'layouts/seat/examples.json: "Unfit": client_side_data.uiData.seat: ',
      'layouts/seat/examples.json: "Throws": It cannot be drawn: TypeError',
      'config.json: agents.shop.baseUrl: it uses the variable SHOP_URL',
      'config.json: agents.shop.origins[0]: ',
      'config.json: agents.shop.tools.add.failIf: ',
      'find.json: uiData.a: ',
      'find.json: uiData.b[0].$each: ',
      'gone.json (agents.shop.cards.gone): ENOENT',
      'config.json: agents.shop.cards.inline[0].$fi: ',
      'config.json: agents.shop.cards.inline[1]: ',
    ),
  );
});

test('a layout or tool that will not be found is a warning, and one that may be is none', () => {
  const url = 'http://127.0.0.1/tool';
  const actions = ['add', 'remove', 'absent'].map((tool) => ({
    label: 'Go',
    tool,
    value: { label: 'a', tool: 'saw' },
  }));
  const cards = {
    typo: { toolType: 'prodctList', actions },
    own: { toolType: 'seat_map' },
    computed: { toolType: '{{ kind }}' },
    asks: { toolType: 'rating', answerSchema: { type: 'object' } },
  };
  const shop = { shareOutput: false, cards, tools: { add: { url, fromCards: true }, remove: { url } } };
  expect(found({ 'config.json': { agents: { shop } }, 'layouts/seat-map/template.eta': '' })).toEqual({
    errors: [],
    warnings: [
      expect.stringMatching(/^config.json: agents.shop.cards.typo.toolType: .*"productList"/),
      expect.stringMatching(/actions\[1\].tool: .*"remove" lacks "fromCards"/),
      expect.stringMatching(/actions\[2\].tool: .*"absent" is not among/),
    ],
  });
});

test.each([
  [{ 'config.json': '{\n"agents": ' }, {}, /^config.json: .*line 2/],
  [{}, { CUECARD_LAYOUTS: 'absent' }, /absent: ENOENT/],
  [{}, { CUECARD_STORE: 'redis://127.0.0.1' }, /^CUECARD_API_KEY is required/],
])('%j with %j is one error', (files, variables, error) => {
  expect(found(files, variables).errors).toEqual([expect.stringMatching(error)]);
});

test('what would start, and then not do as meant, is a warning', () => {
  const shop = {
    currency: 'EURO',
    shareOutput: ['fnd', 'posted'],
    tools: { find: { url: 'http://127.0.0.1/find/{{ id }}' } },
    cards: { Find: 'find.json', posted: { toolType: 'summary', $if: 'a', uiDta: {} } },
  };
  const files = { 'config.json': { agents: { shop } }, 'find.json': '{"toolType": "order",\n "toolType": "summary"}' };
  expect(found(files)).toEqual({
    errors: [],
    warnings: starting(
      'config.json: agents.shop.currency: "EURO" is not in ISO 4217',
      'config.json: agents.shop.tools.find.url: must write a part of its path as {name}',
      'config.json: agents.shop.cards: "Find" is not among the agent\'s "tools". Did you mean "find"?',
      'config.json: agents.shop.shareOutput: "fnd" is not among',
      'find.json: toolType: It is written twice, and only the one at line 2 counts',
      'config.json: agents.shop.cards.posted.uiDta: "uiDta" is not read. Did you mean "uiData"?',
    ),
  });
});
