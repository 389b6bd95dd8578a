import { expect, test } from 'vitest';
import { render } from '../../src/index.ts';
import { startApp } from '../support/app.ts';
import { layouts, toolResponse } from '../support/cards.ts';

const hiddenFields = { csrf: 'se"cret<', 'next[page]': '/a?b&c' };
const CSRF = '<input type="hidden" name="csrf" value="se&quot;cret&lt;">';
const choice = toolResponse('choiceList', {
  options: [
    { label: 'Small', value: 's"' },
    { label: 'Large', value: 42 },
  ],
});

test("a site's hidden fields are in every POST form of every example, and nowhere else", () => {
  const pressable = toolResponse('productList', {
    products: [{ name: 'A', actions: [{ label: 'Buy', name: 'buy' }] }],
  });
  const stack = toolResponse('stack', { cards: [pressable.client_side_data, pressable.client_side_data] });
  const examples = [...layouts.byName.values()].flatMap((layout) => layout.examples.map(({ response }) => response));
  const post = /<form[^>]*method="post".*?<\/form>/gs;
  const draw = (response) => render(response, { controls: '/page', hiddenFields }).html;
  expect(draw(stack).match(post)).toHaveLength(2);
  const html = [stack, ...examples].map(draw).join('');
  for (const form of html.match(post)) expect(form.split(CSRF)).toHaveLength(2);
  expect(html).toContain('method="get"');
  expect(html.replace(post, '')).not.toMatch(/csrf|cret&lt/);
});

test("the route takes them as JSON, and a custom layout's answer carries them", async () => {
  const { request } = await startApp({ layouts: 'test/support/layouts' });
  const draw = (fields, response) =>
    request('POST', `/v1/render?${new URLSearchParams({ controls: '/', hiddenFields: fields })}`, response);
  for (const response of [choice, toolResponse('claim', {})])
    expect((await draw(JSON.stringify(hiddenFields), response)).text).toContain(CSRF);
  for (const fields of ['csrf=1', '[]', '{"a":null}', '{"":"a"}', '{"answer":"a"}', '{"value.a":"a"}']) {
    const { status, json } = await draw(fields, choice);
    expect([status, json.errors[0].path], fields).toEqual([422, expect.stringMatching(/^hiddenFields/)]);
  }
});

test('a choice posts its position as before, and the values that positions stand for', () => {
  const { html } = render(choice, { controls: '/' });
  expect(html).toMatch(/name="option"\s+value="1"/);
  const [, values] = html.match(/name="optionValues"\s+value="([^"]*)"/) ?? [];
  expect(JSON.parse(values.replaceAll('&quot;', '"'))).toEqual(['s"', 42]);
});
