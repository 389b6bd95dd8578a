import { batchesOf } from '../../cards/batches.ts';
import { defineLayout, type LayoutDefinition, type ViewContext } from '../../cards/layout.ts';
import { ratingView } from '../../cards/product-view.ts';
import { cutText, shortenTexts } from '../../cards/shorten.ts';
import type { MapSettings } from '../../config/map-settings.ts';
import { formatNumber } from '../../lib/intl.ts';
import { locate, type Point } from './coordinates.ts';
import { readCredit } from './credit.ts';
import { formatDistance } from './distance.ts';
import { drawSheets } from './map.ts';
import type phrases from './phrases.json';
import { type Place, schema } from './schema.ts';

type Context = ViewContext<typeof phrases>;

/** Keeps a link within the 2,048 characters that Google Maps takes, in any script. */
const LONGEST_DESTINATION = 200;

export default ({ map }: { map: MapSettings }): LayoutDefinition<typeof schema, typeof phrases> => {
  const credit = readCredit(map.mapCredit);
  return defineLayout({
    schema,
    sharedStyles: ['product'],
    shorten: (data) => shortenTexts(data),
    alwaysNumbered: true,
    items: ({ places = [] }) =>
      places.map((place) => ({ name: place.name ?? addressOf(place), actions: place.actions })),
    view: ({ places = [] }, context: Context) => {
      const { shown, more } = batchesOf(places, context);
      const listed = shown.map((place) => ({ place, ...locate(place) }));
      const numbered = listed.map((each, index) => ({ ...each, label: formatNumber(index + 1, context.locale) }));
      const pinned = numbered.flatMap(({ label, point }) => (point ? [{ label, point }] : []));
      return {
        more,
        credit,
        sheets: map.mapTiles && pinned.length > 0 ? drawSheets(pinned, map.mapTiles) : undefined,
        places: numbered.map(({ place, point, label }) => ({ label, ...placeView(place, point, context) })),
      };
    },
  });
};

function placeView(place: Place, point: Point | undefined, context: Context): object {
  const address = addressOf(place);
  const destination = point ? `${degrees(point.latitude)},${degrees(point.longitude)}` : (address ?? place.name);
  return {
    name: place.name ?? address ?? context.t('unnamedPlace'),
    address: place.name && address,
    description: place.description,
    distance: place.distance && formatDistance(place.distance, context.locale),
    rating: place.rating && ratingView(place.rating, context),
    phone: place.phone,
    image: place.image,
    url: place.url,
    actions: place.actions,
    hasPin: point !== undefined,
    directions: destination && directionsTo(destination),
  };
}

function addressOf(place: Place): string | undefined {
  return (place.address ?? place.formattedAddress)?.lines.join(', ');
}

function degrees(value: number): number {
  return Number(value.toFixed(6));
}

function directionsTo(destination: string): string {
  const query = new URLSearchParams({ api: '1', destination: cutText(destination, LONGEST_DESTINATION) });
  return `https://www.google.com/maps/dir/?${query}`;
}
