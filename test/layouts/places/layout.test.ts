import { HtmlValidate } from 'html-validate';
import { expect, test } from 'vitest';
import { drawCard } from '../../../src/cards/draw.ts';
import { readCard } from '../../../src/cards/read.ts';
import { loadLayouts } from '../../../src/cards/registry.ts';
import { readSettings } from '../../../src/config/environment.ts';
import { defaultLimits } from '../../../src/config/limits.ts';
import { startApp } from '../../support/app.ts';
import { draw, toolResponse, widgetControls } from '../../support/cards.ts';

const mapTiles = 'https://tiles.example/{z}/{x}/{y}.png';
const mapCredit = '&copy; <a href="https://tiles.example/terms">Tiles</a> <img src=x> and friends';
const mapped = loadLayouts(undefined, { mapTiles, mapCredit });
const tower = { name: 'Tower', latitude: 48.8584, longitude: 2.2945 };
const response = (...places) => toolResponse('places', { places });
const destinations = (html) => [...html.matchAll(/destination=([^"]*)/g)].map(([, to]) => decodeURIComponent(to));
const pinNumbers = (html) => [...new Set([...html.matchAll(/>(\d+)<\/text>/g)].map(([, number]) => number))];

function drawMap(places, viewer = {}) {
  const { card, warnings } = readCard(response(...places), mapped, { limits: defaultLimits });
  return { warnings, html: drawCard(card, { id: 'card', ...viewer }) };
}

test('without tiles it is the list alone, with directions to the coordinates, else the address, else the name', () => {
  const { html, warnings } = draw(response(tower, { name: 'Kiosk', formatted_address: 'Neude 11' }, 'Louvre'));
  expect(html).not.toMatch(/cc-map|Not on the map/);
  expect(destinations(html)).toEqual(['48.8584,2.2945', 'Neude+11', 'Louvre']);
  expect(warnings).toEqual([]);
});

test.each([
  { latitude: '-33.86', longitude: '151.21' },
  { Latitude: '−33,86', Longitude: '151,21' },
  { lat: '33.86° S', lon: 'E 151.21' },
  { lat: `33°51'36"S`, lng: '151° 12.6′ E' },
  { geometry: { location: { lat: -33.86, lng: 151.21 } } },
  { geometry: { type: 'Point', coordinates: [151.21, -33.86] } },
  { coord: { lat: -33.86, lon: 151.21 } },
])('reads %j', (where) => {
  const { html, warnings } = draw(response({ name: 'Quay', ...where }));
  expect([destinations(html), warnings]).toEqual([['-33.86,151.21'], []]);
});

test.each([
  [{ latitude: 151.21, longitude: -33.86 }, '.latitude'],
  [{ latitude: '33° E', longitude: 1 }, '.latitude'],
  [{ latitude: 1, longitude: 'unknown' }, '.longitude'],
  [{ coordinates: [1, 2] }, '.coordinates'],
  [{ latitude: 0, longitude: 0 }, ''],
  [{ latitude: 1 }, ''],
])('%j gets a warning and no pin, and the others keep their numbers', (where, key) => {
  const { html, warnings } = drawMap([tower, { name: 'Lost', ...where }, tower]);
  expect(warnings.map(({ path }) => path)).toEqual([`client_side_data.uiData.places[1]${key}`]);
  expect(pinNumbers(html)).toEqual(['1', '3']);
  expect(html).toContain('Not on the map');
});

test('the map has the places that the list shows, and none is drawn without coordinates', () => {
  const places = Array(8).fill(tower);
  expect(pinNumbers(drawMap(places, { controls: widgetControls }).html)).toHaveLength(6);
  expect(pinNumbers(drawMap(places, { controls: widgetControls, view: { page: 2 } }).html)).toHaveLength(8);
  expect(drawMap(['Louvre']).html).not.toContain('cc-map');
});

test.each([
  ['1.2 km', '1.2 km', 0],
  [{ text: '3 mi', value: 4828 }, '3 mi', 0],
  [{ value: 1.2345, unit: 'km' }, '1,2 km', 0],
  [0, '0', 1],
])('shows the distance %j', (distance, shown, warned) => {
  const { html, warnings } = draw(response({ ...tower, distance }), { locale: 'de' });
  expect(html).toContain(`<bdi>${shown}</bdi>`);
  expect(warnings).toHaveLength(warned);
});

test.each([{ results: [tower] }, { places: [{ id: 7 }] }, { places: 3 }])('%j gets the generic view', (data) => {
  const { card, warnings } = draw(toolResponse('places', data));
  expect(card.layout.name).toBe('generic');
  expect(warnings.at(-1).message).toContain('does not fit');
});

test('a map is valid HTML, and its credit keeps only words and links', async () => {
  const { html } = drawMap([tower, { latitude: 90, longitude: 0 }]);
  expect(html).toMatch(/© <a href="https:\/\/tiles.example\/terms"[^>]*>Tiles<\/a> and friends/);
  const report = await new HtmlValidate({ extends: ['html-validate:standard'] }).validateString(html);
  expect(report.results.flatMap(({ messages }) => messages)).toEqual([]);
});

test.each([
  ['https://tiles.example/{z}/{x}.png', 'must be an http or https URL with {z}, {x} and {y}'],
  ['tiles.example/{z}/{x}/{y}.png', 'must be an http'],
  ['https://{s}.tiles.example/{z}/{x}/{y}.png', 'has {s}'],
  ['https://me:secret@tiles.example/{z}/{x}/{y}.png', 'must have no user name'],
])('the tiles %s stop the start', (template, message) => {
  expect(() => readSettings({}, { CUECARD_MAP_TILES: template })).toThrow(`CUECARD_MAP_TILES ${message}`);
});

test('the options reach the render route and the gallery', async () => {
  const { request } = await startApp({ mapTiles, demo: true });
  const answers = [await request('POST', '/v1/render', response(tower)), await request('GET', '/gallery')];
  for (const answer of answers) expect(answer.text).toContain('https://tiles.example/15/');
});
