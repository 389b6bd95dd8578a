import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { image } from '../../src/fields/image.ts';
import { link, readLink } from '../../src/fields/link.ts';
import { LEFT_OUT, outcome, readField } from './read-field.ts';

const shop = { baseUrl: 'https://shop.example/en/' };

test.each([
  [' https://a.example/x y ', 'https://a.example/x%20y'],
  ['//cdn.example/a', 'https://cdn.example/a'],
  ['www.a.example/b', 'https://www.a.example/b'],
  ['/lamps', 'https://shop.example/lamps'],
  ['arc', 'https://shop.example/en/arc'],
  ['mailto:a@b.example', 'mailto:a@b.example'],
  ['tel:+15550100', 'tel:+15550100'],
  [{ href: 'https://a.example' }, 'https://a.example/'],
  ['', undefined],
  ['javascript:alert(1)', LEFT_OUT],
  ['\u0001Java\tScript:alert(1)', LEFT_OUT],
  ['data:text/html,x', LEFT_OUT],
  ['not available', LEFT_OUT],
  ['N/A', LEFT_OUT],
  ['https://', LEFT_OUT],
  [7, LEFT_OUT],
])('reads the link %j', (sent, expected) => {
  expect(outcome(link, sent, shop)).toBe(expected);
});

test.each([
  ['a.png', 'https://shop.example/en/a.png'],
  [{ src: '//cdn.example/a.png' }, 'https://cdn.example/a.png'],
  [{ source: '/a.png', width: 3 }, 'https://shop.example/a.png'],
  [['data:image/png;base64,AA', { url: '/b.png' }, '/c.png'], 'https://shop.example/b.png'],
  [{ edges: [{ node: { url: '/a.png' } }] }, 'https://shop.example/a.png'],
  [[], undefined],
  [{ src: null }, undefined],
  ['mailto:a@b.example', LEFT_OUT],
  [{ id: 3 }, LEFT_OUT],
])('reads the image %j', (sent, expected) => {
  expect(outcome(image, sent, shop)).toBe(expected);
});

test('only a relative address is told to set baseUrl', () => {
  for (const field of [link, image]) {
    expect(readField(field, '/a.png').warnings[0].message).toContain('baseUrl');
    expect(readField(field, 'ftp://a.example/a.png').warnings[0].message).not.toContain('baseUrl');
  }
});

test('a link is what the URL parser makes of it, whether or not it needs parsing', async () => {
  const joined = (pieces, maxLength) =>
    fc.array(fc.constantFrom(...pieces), { maxLength }).map((some) => some.join(''));
  const address = fc.tuple(
    fc.constantFrom('https://', 'http://', 'HTTPS://'),
    joined(['a.', 'cdn.', 'a-b.', '1.', '0x1.', 'xn--', 'xn--a.', '-', '.', 'A', 'é'], 2),
    fc.constantFrom('a.example', 'a.example', 'a.1', 'a.0xf', 'a.example:443', 'a.example.', 'u@a.example'),
    joined(['/', '/a', '/B_1', '/.', '/..', '/%2e', '.jpg', '~', '-', '^', '\\', '%20', 'é'], 3),
    joined(['?', '?w=1', '&q=a+b', '%2F', "'", '"', '#', '#a'], 2),
  );
  await fc.assert(
    fc.property(address, (parts) => {
      expect(readLink(parts.join(''), undefined)).toBe(URL.parse(parts.join(''))?.href);
    }),
    { seed: 1, numRuns: 5000 },
  );
});
