import { describe, expect, it } from 'vitest';
import { defaultLimits } from '../../src/config/limits.ts';
import { Run } from '../../src/mapping/run.ts';
import { parseTemplate } from '../../src/mapping/template.ts';

function fill(template, response, { settings = {}, input } = {}) {
  const run = new Run(response, { settings, limits: defaultLimits, variables: { input } });
  return { value: run.fill(parseTemplate(template, ['mapping'])), warnings: run.warnings };
}

const shop = {
  currency: 'EUR',
  names: { 7: 'Ada' },
  hits: [
    { id: 7, title: '{{ currency }}', stock: 0, day: '2027-01-02' },
    { id: 10, title: 'Orb', tags: ['a', 'b'], day: '2027-01-03' },
  ],
};

describe('a template', () => {
  it.each([
    ['{{ hits[0].id }}', 7],
    ['{{ hits[1].tags }}', ['a', 'b']],
    ['#{{ hits[0].id }} {{ missing }}{{ hits[1].tags }}', '#7 a, b'],
    ['{{ `0.1` + `0.2` }} kg', '0.3 kg'],
    ['{{ hits[0].title }}', '{{ currency }}'],
    ["{{ {a: {b: '}}'}} }}", { a: { b: '}}' } }],
    ['{{ constructor }}', null],
    [
      { $each: 'hits', by: '{{ get($.names, id) }}', in: '{{ $.currency }}' },
      [
        { by: 'Ada', in: 'EUR' },
        { by: null, in: 'EUR' },
      ],
    ],
    [{ $each: '{{ hits }}', $if: 'stock', id: '{{ id }}' }, [{ id: 7 }]],
    [{ a: { $if: 'missing' }, b: [{ $if: '`[]`' }, null] }, { b: [null] }],
    ['{{ let $id = hits[1].id in hits[?id == $id].title }}', ['Orb']],
    ['{{ $input.query }}', 'lamp'],
    ['{{ sort(hits[].id) }}', [7, 10]],
    ['{{ max_by(hits, &day).id }}', 10],
    ["{{ keys(group_by(hits, &'constructor')) }}", ['constructor']],
    ["{{ to_number('') }}", null],
    ["{{ hits[?day > '2027-01-02'].id }}", [10]],
    ["{{ ['19.99', '9', `11`, missing][?@ >= `10`] }}", ['19.99', 11]],
    ["{{ '9' < '10' }}", true],
    ['{{ {true: `1`}.true == `1` && hits[0]."id" == @.hits[0]."id" }}', true],
    ["{{ format({minorUnits: `1999`, currency: currency}, 'money') }}", '19,99\u00a0€'],
    ["{{ format(`1798761600`, 'dateTime') }}", '01.01.2027, 01:00'],
  ])('fills %j', (template, value) => {
    const settings = { locale: 'de-DE', timeZone: 'Europe/Berlin' };
    expect(fill(template, shop, { settings, input: { query: 'lamp' } })).toEqual({ value, warnings: [] });
  });

  it('counts a failing expression as missing, and names it once', () => {
    const { value, warnings } = fill({ $each: 'hits', n: '{{ length(nothing) }}' }, shop);
    expect(value).toEqual([{ n: null }, { n: null }]);
    expect(warnings).toEqual([{ path: 'mapping.n', message: expect.stringContaining('{{ length(nothing) }} failed') }]);
  });

  it.each([
    ['{{ length(errors) > `0` || currency }}', 'EUR', 'length()'],
    ['{{ hits[?title > `5`] }}', [], 'compares only'],
  ])('goes on where a part of %s fails, and names the cause', (template, value, cause) => {
    expect(fill(template, shop)).toEqual({
      value,
      warnings: [{ path: 'mapping', message: expect.stringContaining(cause) }],
    });
  });

  it.each([
    ['{{ ok == false }}', 'write `false`'],
    ['{{ hits[?null != id] }}', 'write `null`'],
    ['{{ status == "error" }}', "write 'error'"],
    [{ a: ['{{ hits[ }}'] }, 'mapping.a[0]: {{ hits[ }} cannot be read'],
    ['{{ hits', '"{{" has no "}}"'],
    ['{{ lenght(hits) }}', 'there is no function lenght()'],
    ['{{ $shop }}', 'write $.shop'],
    [{ $for: 'hits' }, 'must be "$each" or "$if"'],
    [{ $if: true }, 'must be an expression'],
  ])('refuses %j before any response', (template, message) => {
    expect(() => parseTemplate(template, ['mapping'])).toThrow(message);
  });

  it('has room for a full table, even where an expression fails on every row, and for a join of 500 by 500', () => {
    const rows = Array.from({ length: 10_000 }, (_, id) => ({ id: `row-${id}`, of: { id: `row-${id}` } }));
    const cells = Object.fromEntries(Array.from({ length: 9 }, (_, column) => [`c${column}`, '{{ of.id }}']));
    expect(fill({ $each: '@', ...cells, tags: '{{ length(tags) }}' }, rows).value).toHaveLength(10_000);
    const joined = fill({ $each: '@', id: '{{ let $id = id in $[?of.id == $id] | [0].id }}' }, rows.slice(0, 500));
    expect(joined.value.at(-1)).toEqual({ id: 'row-499' });
  });

  it.each([
    '{{ length(list[*].length($.list[*].[@])) }}',
    '{{ length(list[?$.wide]) }}',
    '{{ list[*].[$] }}',
    '{{ length(to_string(list[*].[$])) }}',
    '{{ length(list[*].not_null($.list)[]) }}',
    '{{ length(list[?$.list == $.copy]) }}',
    "{{ pad_left('a', `400000000`) }}",
    "{{ replace(text, 'a', text) }}",
    '{{ join(text, list[*].to_string(@)) }}',
    { $each: 'list', rows: { $each: '$.list' } },
    { $each: 'list', text: 'a{{ $.text }}' },
  ])('stops the work of %j', (template) => {
    const list = Array.from({ length: 20_000 }, (_, index) => index);
    const response = { list, copy: [...list], text: 'a'.repeat(20_000), wide: { ...list } };
    expect(() => fill(template, response)).toThrow(/too many (steps|bytes).*CUECARD_MAX_MAPP/);
  });
});

it('says why a key with a hyphen gives nothing', () => {
  const { value, warnings } = fill(['{{ unit-price }}', '{{ size - `1` }}'], { 'unit-price': 4, size: 3 });
  expect(value).toEqual([null, 2]);
  expect(warnings).toMatchObject([{ message: expect.stringContaining('a key with a hyphen goes in double quotes') }]);
});
