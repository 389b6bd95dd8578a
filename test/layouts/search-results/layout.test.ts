import { expect, test } from 'vitest';
import { draw, toolResponse } from '../../support/cards.ts';

const search = (uiData) => draw(toolResponse('searchResults', uiData)).html;

test('draws every field', () => {
  const html = search({
    query: 'lamps',
    totalResults: '5400',
    results: [
      {
        title: '<b>Arc</b> lamp',
        description: 'Brass',
        url: 'https://www.a.example/x',
        image: [{ src: 'https://a.example/i.png' }],
        score: 0.87654,
      },
    ],
  });
  for (const part of [
    '5,400 results for “lamps”',
    '>Arc lamp<',
    '>Brass<',
    '>a.example<',
    'Score 0.87654<',
    'src="https://a.example/i.png"',
    'href="https://www.a.example/x" target="_blank" rel="noopener noreferrer"',
  ])
    expect(html).toContain(part);
});

test('a score of zero is shown, and a total is never invented', () => {
  const html = search({ query: 'lamps', results: [{ title: 'Arc', score: 0 }] });
  expect(html).toContain('Score 0<');
  expect(html).toContain('>Results for “lamps”');
});

test('a result with only a link is named after its site', () => {
  expect(search({ results: [{ url: 'https://a.example/x' }] })).toContain('>a.example</a>');
});

test('the empty state names the query', () => {
  expect(search({ query: 'lava', results: [] })).toContain('No results for “lava”');
  expect(search(undefined)).toContain('No results found');
});
