import { expect, test } from 'vitest';
import { defaultLimits } from '../../../src/config/limits.ts';
import { render } from '../../../src/render/render.ts';
import { startApp } from '../../support/app.ts';
import { draw, toolResponse, widgetControls } from '../../support/cards.ts';

const table = (...names) => ({
  toolType: 'dataTable',
  uiData: { headers: ['Name'], rows: names.map((name) => [name]), sortable: true, pagination: 2 },
});
const stack = (...cards) => toolResponse('stack', { cards });
const two = stack(table('b', 'a', 'c'), table('y', 'x', 'z'));
const layoutsIn = (html) => [...html.matchAll(/data-layout="(\w+)"/g)].map((match) => match[1]);
const cellsIn = (html) => [...html.matchAll(/<td[^>]*><bdi>(\w)</g)].map((match) => match[1]).join('');
const pathsOf = (warnings) => warnings.map(({ path }) => path.replace('client_side_data.uiData', ''));

test('with scripts off, each table keeps its view while the other changes', () => {
  const page = (view) => render(two, { controls: '/orders?tab=1', ...view }).html;
  const follow = (html, control) => {
    const [, href] = html.match(new RegExp(`id="\\w+-${control}"[^>]*href="([^"]+)"`));
    return page(Object.fromEntries(new URL(href.replaceAll('&amp;', '&'), 'http://site').searchParams));
  };
  const sorted = follow(page(), 'p1-sort-1');
  expect(cellsIn(sorted)).toBe('abyx');
  const paged = follow(sorted, 'p2-next');
  expect(cellsIn(paged)).toBe('abz');
  expect(cellsIn(follow(paged, 'p1-next'))).toBe('cz');
});

test("a site's own `part` stays in the controls of a card that is no stack", () => {
  const response = { client_side_data: table('b', 'a') };
  expect(render(response, { controls: '/parts?part=7', part: 7 }).html).toContain('href="/parts?part=7&amp;sort=');
});

test("in the widget, a control fetches its card alone, and each layout's style comes once", async () => {
  const app = await startApp();
  const { id, token } = await app.conversation();
  await app.post(id, two, { call: 'c' });
  const stream = await app.read(token, { query: { styles: 1 } });
  const styled = stream.named('style').map(({ layout }) => layout);
  expect(styled.filter((name) => /stack|dataTable/.test(name))).toEqual(['stack', 'dataTable']);
  const [, url] = stream.cards[0].match(/-p2-next"[^>]*hx-get="([^"]+)"/);
  const get = (path) => app.request('GET', `/${path.replaceAll('&amp;', '&')}`, undefined, { key: token });
  const { text } = await get(url);
  expect([layoutsIn(text), cellsIn(text)]).toEqual([['dataTable'], 'z']);
  expect((await get('v1/widget/cards/c?part=3')).status).toBe(404);
});

test('a part that does not fit spoils no other, and keeps the others at their addresses', () => {
  const { html, warnings } = draw(
    stack(
      { toolType: 'productList', uiData: { products: 7 } },
      { toolType: 'choiceList', uiData: { options: ['tea'] } },
      { toolType: 'stack', uiData: { cards: [] } },
      { uiData: {} },
      null,
      { toolType: 'searchResults', uiData: { results: Array(501).fill('a') } },
      { client_side_data: table('a') },
    ),
  );
  expect(layoutsIn(html)).toEqual(['stack', 'generic', 'generic', 'dataTable']);
  expect(html).toContain('id="card-p7"');
  expect(pathsOf(warnings)).toEqual(['.cards[0].uiData', '.cards[1]', '.cards[2]', '.cards[3]', '.cards[5].uiData']);
});

test('a misfit shows nothing that is withheld, and a part that is too large gives way alone', () => {
  const misfit = { toolType: 'summary', uiData: { items: 'SECRET' } };
  expect(draw(stack(misfit, table('a')), { withholdsOutput: true }).html).not.toContain('SECRET');
  const limits = { ...defaultLimits, maxCardBytes: 30_000 };
  const { html } = draw(stack(table('x'.repeat(15_000)), table('a')), { limits, controls: widgetControls });
  expect(layoutsIn(html)).toEqual(['stack', 'notice', 'dataTable']);
});

test('past 12 cards it is shortened, and says so', () => {
  const { html, warnings } = draw(stack(...Array(13).fill(table('a'))));
  expect([cellsIn(html).length, pathsOf(warnings)]).toEqual([12, ['']]);
  expect(html).toContain('cc-note');
});

test.each([{ cards: [{ suit: 'hearts' }] }, { frames: ['main'] }, 'text'])('%j gets the generic view', (uiData) => {
  const { html, warnings } = draw(toolResponse('stack', uiData));
  expect([layoutsIn(html), pathsOf(warnings)]).toEqual([['generic'], ['']]);
});
