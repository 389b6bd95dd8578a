import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { drawSheets, FRAMES } from '../../../src/layouts/places/map.ts';

const sheetsOf = (...pairs) =>
  drawSheets(
    pairs.map(([latitude, longitude], index) => ({ label: `${index + 1}`, point: { latitude, longitude } })),
    '{z}/{x}/{y}',
  );
const tileUnder = ({ rows, tileSize }, { x, y }) => rows[Math.floor(y / tileSize)][Math.floor(x / tileSize)];

test('a lone pin is in the middle, on the street-level tile that holds its place', () => {
  for (const sheet of sheetsOf([52.5163, 13.3777])) {
    expect(sheet.pins[0].head).toEqual(sheet.middle);
    expect(tileUnder(sheet, sheet.middle)).toBe('15/17601/10746');
  }
});

test('a pair across the date line is drawn close up, with the western place on the left', () => {
  for (const sheet of sheetsOf([-16.8, -179.9], [-16.8, 179.9])) {
    const [east, west] = sheet.pins.map(({ spot }) => spot);
    const [zoom, column] = tileUnder(sheet, west).split('/').map(Number);
    expect(zoom).toBeGreaterThan(8);
    expect(column).toBe(2 ** zoom - 1);
    expect(tileUnder(sheet, east)).toMatch(`${zoom}/0/`);
    expect(west.x).toBeLessThan(east.x);
  }
});

test('any six places get pins that are apart and in view, over tiles that exist and fill the frame', async () => {
  const degrees = (most) =>
    fc.oneof(fc.constantFrom(-most, most, 1), fc.double({ min: -most, max: most, noNaN: true }));
  const places = fc.array(fc.tuple(degrees(90), degrees(180)), { minLength: 1, maxLength: 6 });
  const property = fc.property(places, (pairs) => {
    for (const [index, { pins, middle, rows, tileSize }] of sheetsOf(...pairs).entries()) {
      const { narrowest, widest, height } = FRAMES[index];
      for (const [at, { head }] of pins.entries()) {
        expect(Math.abs(head.x - middle.x) + 13).toBeLessThan(narrowest / 2);
        expect(Math.abs(head.y - middle.y) + 13).toBeLessThan(height / 2);
        const gaps = pins.slice(0, at).map((other) => Math.hypot(other.head.x - head.x, other.head.y - head.y));
        expect(Math.min(...gaps)).toBeGreaterThan(26);
      }
      const width = Math.max(...rows.map((row) => row.length)) * tileSize;
      expect(Math.min(middle.x, width - middle.x)).toBeGreaterThanOrEqual(widest / 2);
      const tiles = rows.flat().map((tile) => tile.split('/').map(Number));
      expect(tiles.filter(([z, x, y]) => !(Math.min(x, y) >= 0 && Math.max(x, y) < 2 ** z))).toEqual([]);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test('a crowd at one spot keeps the first numbers, and a dot for the rest', () => {
  const [{ pins }] = sheetsOf(...Array(100).fill([48, 2]));
  expect(pins.slice(0, 12).every(({ head }) => head)).toBe(true);
  expect(pins[99]).toEqual({ label: '100', spot: pins[0].spot, head: undefined });
});
