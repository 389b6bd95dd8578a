import type { Point } from './coordinates.ts';
import { type Pin, spreadPins } from './pins.ts';
import { boundsOf, EDGE_LATITUDE, type Position, project } from './projection.ts';

/** The map for one range of widths. Positions are pixels from the top left corner of its first tile. */
interface Sheet {
  frame: string;
  /** The position that the stylesheet puts in the middle of the frame. */
  middle: Position;
  tileSize: number;
  /** The tiles' URLs. A row beyond a pole has none. */
  rows: string[][];
  pins: Pin[];
}

/** The server cannot know a card's width, so it draws a sheet for each of these, and `style.css` shows one. */
export const FRAMES = [
  { name: 'small', narrowest: 220, widest: 380, height: 220 },
  { name: 'medium', narrowest: 340, widest: 520, height: 220 },
  { name: 'large', narrowest: 480, widest: 860, height: 260 },
  { name: 'beside', narrowest: 420, widest: 720, height: 440 },
] as const;

const TILE = 256;
const STREET_ZOOM = 15;
/** A place too near a pole is pinned on the map's edge, which would mislead at a closer zoom than this. */
const POLAR_ZOOM = 2;
/** A tile may shrink by this much of a zoom level, and its labels can still be read. */
const SHRINK = 0.35;
const HEAD_RADIUS = 14;
/** Keeps pins clear of the frame's edges. */
const MARGIN = 26;

export function drawSheets(places: { label: string; point: Point }[], tiles: string): Sheet[] {
  const positions = project(places.map(({ point }) => point));
  const bounds = boundsOf(positions);
  const closest = places.some(({ point }) => Math.abs(point.latitude) > EDGE_LATITUDE) ? POLAR_ZOOM : STREET_ZOOM;

  return FRAMES.map(({ name, narrowest, widest, height }) => {
    const worldSize = Math.min((narrowest - 2 * MARGIN) / bounds.width, (height - 2 * MARGIN) / bounds.height);
    const zoom = Math.max(0, Math.min(closest, Math.floor(Math.log2(worldSize / TILE) + SHRINK)));
    const count = 2 ** zoom;
    const tileSize = Math.min(TILE, Math.floor(worldSize / count));
    const columns = tilesAround(bounds.middle.x * count, widest / tileSize);
    const rows = tilesAround(bounds.middle.y * count, height / tileSize);
    const pixelOf = ({ x, y }: Position): Position => ({
      x: Math.round((x * count - (columns[0] ?? 0)) * tileSize),
      y: Math.round((y * count - (rows[0] ?? 0)) * tileSize),
    });
    const middle = pixelOf(bounds.middle);
    const isInView = ({ x, y }: Position): boolean =>
      Math.abs(x - middle.x) <= narrowest / 2 - HEAD_RADIUS && Math.abs(y - middle.y) <= height / 2 - HEAD_RADIUS;
    const spots = positions.map((position, index) => ({ label: places[index]?.label ?? '', spot: pixelOf(position) }));
    return {
      frame: name,
      middle,
      tileSize,
      rows: rows.map((y) => (y < 0 || y >= count ? [] : columns.map((x) => tileUrl(tiles, zoom, x, y)))),
      pins: spreadPins(spots, isInView),
    };
  });
}

/** The indexes of the tiles that cover a `span` around `middle`, both measured in tiles. */
function tilesAround(middle: number, span: number): number[] {
  const first = Math.floor(middle - span / 2);
  return Array.from({ length: Math.ceil(middle + span / 2) - first }, (_, index) => first + index);
}

/** The world repeats to the east and west. */
function tileUrl(template: string, zoom: number, x: number, y: number): string {
  const count = 2 ** zoom;
  const column = ((x % count) + count) % count;
  return template.replaceAll('{z}', `${zoom}`).replaceAll('{x}', `${column}`).replaceAll('{y}', `${y}`);
}
