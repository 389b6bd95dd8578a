const SIZES = [7, 8, 9, 10, 11, 12];
const HOURS = ['10:00', '12:30', '15:00', '17:30'];
const DAYS_AHEAD = 21;
export const DAY_MS = 86_400_000;

const models = [
  { id: 'daily', title: 'Daily 4', blurb: 'For every day', cents: 12000, stars: 4.7, grams: 265, drop: 8, gone: 12 },
  { id: 'tempo', title: 'Tempo Lite', blurb: 'For race day', cents: 13900, stars: 4.8, grams: 198, drop: 6, gone: 7 },
  { id: 'ridge', title: 'Ridge Trail', blurb: 'For mud and rock', cents: 14500, stars: 4.6, grams: 295, drop: 4 },
  { id: 'drift', title: 'Drift Max', blurb: 'For long, easy runs', cents: 15000, stars: 4.5, grams: 280, drop: 6 },
  { id: 'steady', title: 'Steady 2', blurb: 'For extra support', cents: 13000, stars: 4.4, grams: 290, drop: 10 },
  { id: 'night', title: 'Night Owl', blurb: 'For dark, wet roads', cents: 13500, stars: 4.6, grams: 275, drop: 8 },
];

export const shoes = models.map(({ cents, drop, gone, ...model }) => ({
  ...model,
  price_cents: cents,
  was_cents: model.id === 'tempo' ? 16500 : null,
  drop_mm: drop,
  surface: model.id === 'ridge' ? 'Trail' : 'Road',
  waterproof: ['ridge', 'night'].includes(model.id),
  photo: `static/samples/${model.id}-shoe.svg`,
  sizes: SIZES.map((size) => ({ size, in_stock: size !== gone })),
}));

export type Shoe = (typeof shoes)[number];

export const branches = [
  { id: 'riverside', name: 'Riverside', street: '12 Towpath Lane', hours: '9 to 7', lat: 45.512, lng: -122.673 },
  { id: 'hilltop', name: 'Hilltop', street: '80 Switchback Road', hours: '10 to 6', lat: 45.525, lng: -122.716 },
  { id: 'market', name: 'Market Hall', street: '3 Pacer Square', hours: '9 to 8', lat: 45.548, lng: -122.65 },
];

export type Branch = (typeof branches)[number];

/** Times with no offset, which every visitor sees as their own. The shop is shut on Sundays. */
export function openSlots(now: number): string[] {
  return Array.from({ length: DAYS_AHEAD }, (_, index) => new Date(now + (index + 2) * DAY_MS))
    .filter((day) => day.getUTCDay() !== 0)
    .flatMap((day) => HOURS.map((hour) => `${day.toISOString().slice(0, 10)}T${hour}`));
}

/** Each is a section of the shop's page. */
export const policies = [
  {
    id: 'returns',
    title: 'Free returns for 60 days',
    text: 'Run in them. If they are wrong, send them back, mud and all.',
  },
  { id: 'exchanges', title: 'Swap for another size', text: 'The new pair leaves as soon as your return is scanned.' },
  { id: 'refunds', title: 'Refunds within five days', text: 'The money for a return goes back the way that it came.' },
];

export const support = {
  name: 'Runner support',
  title: 'Every day, 8 to 6',
  company: 'Second Wind',
  email: 'help@second-wind.example',
  phone: '+1 202 555 0142',
  address: '12 Towpath Lane',
  avatar: 'static/samples/avatar.svg',
};
