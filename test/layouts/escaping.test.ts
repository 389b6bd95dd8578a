import { createParser } from 'eventsource-parser';
import * as fc from 'fast-check';
import { parseFragment } from 'parse5';
import { expect, test } from 'vitest';
import { encodeFrames, fragmentFrame } from '../../src/http/sse/frame.ts';
import { Problem } from '../../src/lib/problem.ts';
import { draw, layouts, PLACES } from '../support/cards.ts';

// A value may add only the elements and attributes that harmless values also produce.
const ATTACKS = [
  '<pwn>',
  '"><pwn pwn="',
  "' pwn='",
  '" pwn="',
  'x pwn=1',
  '</pre></textarea></title><pwn>',
  '&lt;pwn&gt;',
  '&quot; pwn=&quot;',
  '<script>pwn()</script>',
  '<img src=x onerror=pwn()>',
  '<!--',
  'javascript:pwn()',
  ' JaVa\tScRiPt:pwn()',
  'data:text/html,<pwn>',
  'https://a.example/"><pwn>',
  'mailto:" pwn="<pwn>',
  'a"pwn="@b.example',
  '<%= it.id %>',
  '\r\n\r\nevent: pwn\ndata: x\r\rid: 1\n\n',
  '__proto__',
];
const hostile = fc
  .array(fc.oneof(fc.constantFrom(...ATTACKS), fc.string({ unit: 'binary', maxLength: 8 })), {
    minLength: 1,
    maxLength: 4,
  })
  .map((parts) => parts.join(''));
const settings = { baseUrl: 'https://shop.example/', now: Date.UTC(2027, 0, 15) };
const LINKS = new Set(['href', 'src', 'action', 'formaction']);

const CSV = /^data:text\/csv;charset=utf-8;base64,[\w+/=]+$/;
const VCARD = /^data:text\/vcard;charset=utf-8,BEGIN%3AVCARD[\w%.!~*'()-]+$/;
const cases = [...layouts.byName.values()].flatMap((layout) =>
  Object.entries(PLACES).map(([place, controls]) => ({ layout, controls, title: `${layout.name}, ${place}` })),
);

for (const { layout, controls, title } of cases) {
  const { examples } = layout;
  const fields = new Map();
  for (const { response } of examples) {
    for (const [path, put] of places(response.client_side_data, '', (data) => ({ client_side_data: data }))) {
      if (!fields.has(path)) fields.set(path, put);
    }
  }
  const known = new Set(examples.flatMap(({ response }) => names(draw(response, { ...settings, controls }).html)));
  // Harmless values reach the branches that the examples do not.
  for (const put of fields.values()) {
    for (const harmless of ['words', '', 'https://a.example/'])
      for (const name of names(drawn(put(harmless), { controls }))) known.add(name);
  }

  // Many values are refused or left out, and so draw the same card, which need not be parsed again.
  const passed = new Set();
  test.each([...fields])(`${title}: text in %s stays text`, async (_, put) => {
    const staysText = (text) => {
      const html = drawn(put(text), { controls });
      if (passed.has(html)) return;
      expect(names(html).filter((name) => !known.has(name))).toEqual([]);
      expect(streamed(html)).toEqual([html.replace(/\r\n?/g, '\n')]);
      passed.add(html);
    };
    await fc.assert(fc.property(hostile, staysText), {
      seed: 1,
      numRuns: ATTACKS.length + 15,
      examples: ATTACKS.map((text) => [text]),
    });
  });

  test(`${title}: a visitor's search stays text`, async () => {
    const searched = (q) => examples.flatMap(({ response }) => names(drawn(response, { controls, view: { q } })));
    const harmless = new Set([...known, ...['e', 'nothing has this'].flatMap(searched)]);
    const staysText = (q) => {
      expect(searched(q).filter((name) => !harmless.has(name))).toEqual([]);
    };
    await fc.assert(fc.property(hostile, staysText), {
      seed: 1,
      numRuns: ATTACKS.length + 5,
      examples: ATTACKS.map((text) => [text]),
    });
  });

  test(`${title}: no example has a script, a style or a script link`, () => {
    expect([...known].filter((name) => /^(script|style|iframe|unsafe link)$|^@(on|style|hx-on)/.test(name))).toEqual(
      [],
    );
  });
}

test('the check sees what an unescaped template would add', () => {
  expect(names('<a href=" javascript:x" pwn><pwn>')).toEqual(['a', '@href', 'unsafe link', '@pwn', 'pwn']);
});

/** Each value and key under `value`, with a function that makes the response with other text in that place. */
function* places(value, path, put) {
  if (path) yield [path, put];
  if (Array.isArray(value)) {
    for (const [index, child] of value.entries())
      yield* places(child, `${path}[]`, (text) => put(value.with(index, text)));
  } else if (value && typeof value === 'object') {
    for (const [key, child] of Object.entries(value))
      yield* places(child, `${path}.${key}`, (text) => put({ ...value, [key]: text }));
    yield [`a key of ${path || 'the root'}`, (text) => put({ ...value, [text]: 'words' })];
  }
}

/** A refused result draws nothing. */
function drawn(response, viewer) {
  try {
    return draw(response, { ...settings, ...viewer }).html;
  } catch (error) {
    if (error instanceof Problem) return '';
    throw error;
  }
}

function names(html) {
  const within = (node) =>
    (node.childNodes ?? []).flatMap((child) =>
      child.nodeName === '#text'
        ? []
        : [child.nodeName, ...(child.attrs ?? []).flatMap(attributeNames), ...within(child)],
    );
  return within(parseFragment(html));
}

function attributeNames({ name, value }) {
  const unsafe =
    LINKS.has(name) &&
    !VCARD.test(value) &&
    !CSV.test(value) &&
    !/^(https?|mailto|tel):$/.test(URL.parse(value, settings.baseUrl)?.protocol ?? '');
  return unsafe ? [`@${name}`, 'unsafe link'] : [`@${name}`];
}

function streamed(html) {
  const events = [];
  createParser({ onEvent: ({ data, event, id }) => events.push(event || id ? { event, id } : data) }).feed(
    encodeFrames([fragmentFrame(html)]).join(''),
  );
  return events;
}
