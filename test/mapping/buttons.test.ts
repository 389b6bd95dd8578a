import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { visit } from '../support/agents.ts';
import { temporaryFolder } from '../support/app.ts';
import { productsOf } from '../support/mappings.ts';
import { grid, openShop, replyWith } from '../support/presses.ts';

const spelled = [
  { label: 'Add', tool: 'add_to_cart', value: { sku: '{{ sku }}' } },
  { label: 'Save', page: 'save', value: '{{ sku }}' },
];
const sent = { label: 'Sent', tool: 'add_to_cart', value: { sku: 'sent' } };
const item = {
  sku: 'arc',
  target: 'add_to_cart',
  tool: sent,
  page: { label: 'Sent', page: 'save' },
  respelled: { Label: 'Sent', Tool: 'add_to_cart' },
  ask: { label: 'Ask', name: 'ask' },
};
const response = { ...item, items: [item], list: [sent], card: grid([sent]).client_side_data };
const fromData = [
  '{{ tool }}',
  '{{ page }}',
  '{{ respelled }}',
  { label: 'Sent', tool: '{{ target }}' },
  { label: 'Sent', tool: '', Tool: '{{ target }}' },
  { label: 'Sent', page: 'on-{{ sku }}' },
  "{{ {label: 'Sent', tool: target} }}",
];
const each = (actions) => ({ $each: 'items', name: '{{ sku }}', actions });
const CUSTOM = {
  bare: undefined,
  loose: '{ schema: z.object({ rooms: z.array(z.looseObject({})) }) }',
  read: '{ schema: z.object({ rooms: fields.list(fields.item({ name: fields.text, actions: fields.actions })) }) }',
};
const PLACES = {
  productList: (actions) => ({ uiData: { products: each(actions) } }),
  searchResults: (actions) => ({ uiData: { results: { $each: 'items', title: '{{ sku }}', actions } } }),
  places: (actions) => ({ uiData: { places: each(actions) } }),
  order: (actions) => ({ uiData: { items: each(actions) } }),
  comparison: (actions) => ({ uiData: { items: each(actions) } }),
  dataTable: (actions) => ({ uiData: { columns: ['name', { type: 'actions' }], rows: each(actions) } }),
  productDetail: (actions) => ({ uiData: { name: 'Arc', actions } }),
  metrics: (actions) => ({ uiData: { items: [{ label: 'Stock', value: 3 }] }, actions }),
  summary: (actions) => ({ uiData: { items: [{ label: 'Item', value: '{{ sku }}' }] }, actions }),
  ticket: (actions) => ({ uiData: { sku: '{{ sku }}' }, actions }),
  stack: (actions) => ({ uiData: { cards: [{ toolType: 'productList', uiData: { products: each(actions) } }] } }),
  ...Object.fromEntries(Object.keys(CUSTOM).map((name) => [name, (actions) => ({ uiData: { rooms: each(actions) } })])),
};

function customLayouts() {
  const folder = temporaryFolder();
  const template = '<% for (const { actions } of it.data.rooms) { %><%~ it.partials.actions({ actions }) %><% } %>';
  for (const [name, definition] of Object.entries(CUSTOM)) {
    mkdirSync(join(folder, name));
    writeFileSync(join(folder, name, 'template.eta'), template);
    if (definition)
      writeFileSync(join(folder, name, 'layout.mjs'), `export default ({ z, fields }) => (${definition})`);
  }
  return folder;
}

const buttonsOn = (page) =>
  Array.from(
    page
      .entries()
      .join()
      .matchAll(/data-button="(.*?)"/g),
    ([, address]) => address,
  );
const refusals = ({ json }) => json.warnings.filter(({ message }) => /Data cannot make such a button/.test(message));

describe('data cannot make a button that calls a tool or the page', () => {
  test.each(Object.keys(PLACES))('in %s, where those that the mapping spells out work', async (toolType) => {
    const find = { toolType, ...PLACES[toolType]([...fromData, ...spelled, '{{ ask }}']) };
    const layouts = toolType in CUSTOM ? customLayouts() : undefined;
    const shop = await openShop(replyWith({}), { agent: { cards: { find } }, layouts });
    const { warnings } = (await shop.show('c', response)).json;
    expect(warnings.filter(({ message }) => message.startsWith('Left out'))).toHaveLength(fromData.length);
    await shop.page.stream.until(1);

    // A page that opens later has its card read from the store, as a press has.
    const later = await visit(shop.app.url, shop.token);
    expect(later.entries()).toEqual(shop.page.entries());
    expect(later.entries()[0]).not.toContain('Sent');
    const [add, ...others] = buttonsOn(later);
    expect(others).toHaveLength(2);
    const ofData = add.replace(/\d+$/, (index) => index - fromData.length);
    expect((await shop.press('c', ofData)).status).toBe(404);
    await shop.press('c', add);
    expect((await shop.tool.request(1)).body).toEqual({ sku: 'arc' });
  });

  test.each([
    ['a list of actions', productsOf('items', { name: 'Arc', actions: '{{ $.list }}' }), response],
    ['a whole uiData', { toolType: 'productList', uiData: '{{ card.uiData }}' }, response],
    ["a stack's card", { toolType: 'stack', uiData: { cards: ['{{ card }}'] } }, response],
    ["the response's own card", productsOf('items', { actions: spelled }), grid([sent])],
  ])('through %s', async (_, find, body) => {
    const shop = await openShop(undefined, { agent: { cards: { find } } });
    expect(refusals(await shop.show('c', body))).toHaveLength(1);
    const later = await visit(shop.app.url, shop.token);
    expect([later.entries()[0].includes('Arc'), buttonsOn(later)]).toEqual([true, []]);
    expect((await shop.press('c')).status).toBe(404);
  });
});

test.each([
  { Label: 'Add', tool: 'add_to_cart', value: { sku: '{{ sku }}' } },
  { Label: 'Add', Tool: 'add_to_cart', Value: { sku: '{{ sku }}' } },
])('a button that a mapping spells out works with its keys in any case: %j', async (button) => {
  const find = productsOf('items', { Name: 'Arc', Actions: [button, { Label: 'Sent', Tool: '{{ target }}' }] });
  const shop = await openShop(replyWith({}), { agent: { cards: { find } } });
  expect(refusals(await shop.show('c', response))).toHaveLength(1);
  const [add, ...others] = buttonsOn(await visit(shop.app.url, shop.token));
  expect(others).toEqual([]);
  await shop.press('c', add);
  expect((await shop.tool.request(1)).body).toEqual({ sku: 'arc' });
});
