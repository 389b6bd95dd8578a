import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findButton } from '../../src/cards/buttons.ts';
import { drawCard } from '../../src/cards/draw.ts';
import { readCard } from '../../src/cards/read.ts';
import { loadLayouts } from '../../src/cards/registry.ts';
import { defaultLimits } from '../../src/config/limits.ts';
import { temporaryFolder } from '../support/app.ts';
import { toolResponse, widgetControls } from '../support/cards.ts';

const ROOMS = '<% for (const room of it.data.rooms) { %><%~ it.partials.actions({ actions: room.actions }) %><% } %>';
const book = { label: 'Book', name: 'book', value: 7 };

function drawCustom(template, definition, uiData, rest) {
  const folder = temporaryFolder();
  mkdirSync(join(folder, 'rooms'));
  writeFileSync(join(folder, 'rooms/template.eta'), template);
  if (definition) writeFileSync(join(folder, 'rooms/layout.mjs'), `export default ({ z, fields }) => (${definition})`);
  const response = toolResponse('rooms', uiData, rest);
  const { card, warnings } = readCard(response, loadLayouts(folder), { limits: defaultLimits });
  return { card, warnings, html: drawCard(card, { id: 'card', controls: widgetControls }) };
}

test.each([
  ['no schema', undefined],
  ['a loose schema', '{ schema: z.object({ rooms: z.array(z.looseObject({})) }) }'],
  [
    'the reader',
    '{ schema: z.object({ rooms: fields.list(fields.item({ name: fields.text, actions: fields.actions })) }) }',
  ],
])('a custom layout with %s draws buttons that can be pressed', (_, definition) => {
  const rooms = [{ name: 'Attic' }, { name: 'Garden', actions: [{ label: 'Nothing' }, book] }];
  const { card, html, warnings } = drawCustom(ROOMS, definition, { rooms });
  expect(html.match(/data-button="(.*?)"/)[1]).toBe('0.2.1');
  expect(findButton(card, '0.2.1')).toMatchObject({ action: { value: 7 }, text: 'Book: Garden' });
  expect(warnings.map(({ path }) => path)).toEqual(['client_side_data.uiData.rooms[1].actions[0]']);
});

test('a layout that knows nothing of buttons keeps its own "actions" and "items", and gains those of its card', () => {
  const definition = '{ items: () => { throw new Error("not a hook") } }';
  const template = '<%= it.data.actions.join() %>';
  const { html, warnings } = drawCustom(template, definition, { actions: ['lock', 'air'] }, { actions: [book] });
  expect(html).toMatch(/lock,air.*data-button="0.0.0"/s);
  expect(warnings).toEqual([]);
});

test('a view that copies its actions is told why they cannot be drawn', () => {
  const draw = () => drawCustom(ROOMS, '{ view: (data) => structuredClone(data) }', { rooms: [{ actions: [book] }] });
  expect(draw).toThrow('only the actions that were read');
});
