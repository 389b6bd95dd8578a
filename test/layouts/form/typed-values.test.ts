import { expect, test } from 'vitest';
import { checkAnswer } from '../../../src/cards/answer.ts';
import { contextFor } from '../../../src/cards/draw.ts';
import { startApp } from '../../support/app.ts';
import { draw, siteControls, toolResponse, widgetControls } from '../../support/cards.ts';

const formOf = (field) => toolResponse('form', { fields: [{ name: 'a', label: 'A', ...field }] });
const check = ({ card }, value, locale = 'en') =>
  checkAnswer(card, { action: 'submit', value }, contextFor(card, { id: 'card', locale }));
const enter = (type, a, locale?) => check(draw(formOf({ type })), { a }, locale);

test.each([
  ['number', '4000056655665556', 'en', 4000056655665556],
  ['number', '00501', 'en', 501],
  ['number', '1999', 'de', 1999],
  ['number', '12.50', 'en', 12.5],
  ['number', '1.234,50', 'de', 1234.5],
  ['number', '12,34,567', 'en-IN', 1234567],
  ['number', '2.5e3', 'en', 2500],
  ['number', '0.30000000000000004', 'en', 0.30000000000000004],
  ['number', '١٬٢٠٠٫٥', 'ar', 1200.5],
  ['number', '१२३', 'hi', 123],
  ['number', '－１２', 'ja', -12],
  ['tel', '０３-1234-5678', 'ja', '03-1234-5678'],
  ['email', 'Jörg@Bücher.example', 'de', 'Jörg@Bücher.example'],
  ['email', 'राम@डाटामेल.भारत', 'hi', 'राम@डाटामेल.भारत'],
])('a %s typed as %s in %s is said as typed', (type, typed, locale, a) => {
  expect(enter(type, typed, locale)).toMatchObject({ value: { a }, text: `A: ${typed}` });
});

test.each([
  ['number', '9007199254740995', 'too many digits'],
  ['number', '0.12345678901234567891', 'too many digits'],
  ['number', '1e-400', 'too many digits'],
  ['number', '1e400', 'too many digits'],
  ['number', '0x1F', 'Enter a number'],
  ['number', '10²', 'Enter a number'],
  ['tel', '555 010²', 'Enter a phone'],
  ['date', '0031-07-04', 'Enter a date'],
  ['date', '0931-07-04', 'Enter a date'],
  ['date', '20311-07-04', 'Enter a date'],
])('a %s typed as %s is refused', (type, typed, message) => {
  expect(() => enter(type, typed)).toThrow(message);
});

test.each([
  [1.234, 'de', '1,234'],
  ['1.234', 'de', '1,234'],
  [0.00000025, 'en', '0.00000025'],
  [4000056655665556, 'fr', '4000056655665556'],
])('the initial number %j in %s is sent back unchanged', (value, locale, shown) => {
  const form = draw(formOf({ type: 'number', value }), { locale, controls: widgetControls });
  expect(form.html).toContain(`value="${shown}"`);
  expect(check(form, { a: shown }, locale).value).toEqual({ a: Number(value) });
});

test('on a page without scripts, the browser checks the year and the shape of an email address', () => {
  const html = (type) => draw(formOf({ type }), { controls: siteControls }).html;
  expect(html('date')).toMatch(/min="1000-01-01"\s+max="9999-12-31"/);
  expect(html('email')).toMatch(/type="text"[^>]*pattern=/);
});

async function post(type, body, headers?) {
  const app = await startApp();
  const { id, token } = await app.conversation({ locale: 'de' });
  await app.post(id, formOf({ type }), { call: 'c' });
  const path = '/v1/widget/cards/c/answer';
  const reply = await app.request('POST', path, body, { key: token, headers });
  return { ...reply.json, say: (body) => app.request('POST', `/v1/conversations/${id}/calls/c/answer`, body) };
}

test('a JSON number keeps its digits, or is refused', async () => {
  expect((await post('number', { value: { a: 1234.5 } })).answer).toMatchObject({
    value: { a: 1234.5 },
    text: 'A: 1234,5',
  });
  const { errors, say } = await post('number', '{"value":{"a":9007199254740993}}');
  expect(errors).toMatchObject([{ path: 'value.a' }]);
  expect((await say('{"value":{"a":9007199254740993}}')).status).toBe(422);
  expect((await say('{"value":{"a":20310}}')).json.answer.text).toBe('A: 20310');
});

test('a multipart body is read, and a file in it is refused at its field', async () => {
  const send = async (value) => {
    const form = new FormData();
    form.set('value.a', value);
    const encoded = new Response(form);
    return post('text', await encoded.bytes(), { 'Content-Type': encoded.headers.get('Content-Type') });
  };
  expect((await send('Zoë & co')).answer.value).toEqual({ a: 'Zoë & co' });
  expect((await send(new File([new Uint8Array([255, 216])], 'a.jpg'))).errors).toEqual([
    { path: 'value.a', message: expect.stringContaining('Dateien') },
  ]);
  expect((await post('text', 'broken', { 'Content-Type': 'multipart/form-data; boundary=x' })).status).toBe(400);
});

test.each([
  [[{ description: 'Leeds' }, { description: 'York' }], 'Depot (York)'],
  [[{}, {}], 'Depot (d2)'],
  [[{ description: 'Leeds' }, {}], 'Depot (d2)'],
  [[{ description: 'Open' }, { description: 'Open' }], 'Depot (d2)'],
])('options with one label are told apart: %j', (extras, name) => {
  const options = [...extras.map((extra, at) => ({ value: `d${at + 1}`, label: 'Depot', ...extra })), 'Home'];
  const drawn = (response) => draw(response, { controls: widgetControls });
  const list = drawn(toolResponse('choiceList', { options, multiple: true }));
  expect(check(list, ['d2', 'Home']).text).toBe(`${name} and Home`);
  expect(list.html).toContain(`>${/\((.*)\)/.exec(name)[1]}<`);
  const form = drawn(formOf({ options }));
  expect(check(form, { a: 'd2' }).text).toBe(`A: ${name}`);
  expect(form.html).toContain(name);
});
