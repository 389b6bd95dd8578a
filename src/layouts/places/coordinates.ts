import { isHollow } from '../../fields/hollow.ts';
import { toAsciiDigits } from '../../fields/normalize.ts';
import { readNumber } from '../../fields/number.ts';
import { leaveOut, reader } from '../../fields/reading.ts';
import { isRecord } from '../../lib/json.ts';

export interface Point {
  latitude: number;
  longitude: number;
}

interface Axis {
  most: number;
  /** The letters of its positive and its negative side. */
  sides: string;
}

const LATITUDE: Axis = { most: 90, sides: 'NS' };
const LONGITUDE: Axis = { most: 180, sides: 'EW' };
const LONGEST = 40;
/** Such as `48,8584`, `33.86° S` or `48°51'30"N`, with its spaces taken out. */
const WRITTEN =
  /^([NSEW+-]?)(\d+(?:\.\d+)?)(?:[°º](?:(\d+(?:\.\d+)?)['′’](?:(\d+(?:\.\d+)?)(?:["″”]|''))?)?)?([NSEW]?)$/;

const latitude = reader((sent) => readDegrees(sent, LATITUDE) ?? leaveOut('is not a latitude from -90 to 90'));
const longitude = reader((sent) => readDegrees(sent, LONGITUDE) ?? leaveOut('is not a longitude from -180 to 180'));
const point = reader((sent) =>
  isHollow(sent) ? undefined : (readPoint(sent) ?? leaveOut('has no usable latitude and longitude')),
);

/** The keys under which a place may say where it is. */
export const coordinateFields = {
  latitude,
  longitude,
  lat: latitude,
  lng: longitude,
  lon: longitude,
  location: point,
  coordinates: point,
  coord: point,
  geometry: point,
};

type Located = { [Key in keyof typeof coordinateFields]?: unknown };

/** Where a place is, or else what is wrong with its coordinates, if no reader has said so already. */
export function locate(place: Located): { point?: Point; mistake?: string } {
  const own = { latitude: place.latitude ?? place.lat, longitude: place.longitude ?? place.lng ?? place.lon };
  const found = [own, place.location, place.coordinates, place.coord, place.geometry].find(isPoint);
  // Databases and geocoders write 0, 0 for "unknown". It is open sea.
  if (found?.latitude === 0 && found.longitude === 0) return { mistake: 'its latitude and longitude are both 0' };
  if (found) return { point: found };
  if ((own.latitude === undefined) === (own.longitude === undefined)) return {};
  return { mistake: `it has no ${own.latitude === undefined ? 'latitude' : 'longitude'}` };
}

function isPoint(value: unknown): value is Point {
  return isRecord(value) && typeof value.latitude === 'number' && typeof value.longitude === 'number';
}

/** A bare pair is not read, since APIs disagree on its order. GeoJSON fixes one. */
function readPoint(sent: unknown): Point | undefined {
  if (!isRecord(sent)) return undefined;
  if (isRecord(sent.location)) return readPoint(sent.location);
  const pair = sent.type === 'Point' && Array.isArray(sent.coordinates) ? sent.coordinates : [];
  const read = {
    latitude: readDegrees(sent.latitude ?? sent.lat ?? pair[1], LATITUDE),
    longitude: readDegrees(sent.longitude ?? sent.lng ?? sent.lon ?? pair[0], LONGITUDE),
  };
  return isPoint(read) ? read : undefined;
}

function readDegrees(sent: unknown, { most, sides }: Axis): number | undefined {
  const degrees = readNumber(sent) ?? (typeof sent === 'string' ? readWritten(sent, sides) : undefined);
  return degrees !== undefined && Math.abs(degrees) <= most ? degrees : undefined;
}

function readWritten(sent: string, sides: string): number | undefined {
  // Digits with only a space between them are two numbers.
  if (sent.length > LONGEST || /\d\s+\d/.test(sent)) return undefined;
  const plain = toAsciiDigits(sent).toUpperCase().replace(/\s/g, '').replace(',', '.').replace('−', '-');
  const [, before = '', degrees, minutes = 0, seconds = 0, after = ''] = WRITTEN.exec(plain) ?? [];
  const side = before + after;
  if (!degrees || !['', '+', '-', ...sides].includes(side) || +minutes >= 60 || +seconds >= 60) return undefined;
  return (side === '-' || side === sides[1] ? -1 : 1) * (+degrees + +minutes / 60 + +seconds / 3600);
}
