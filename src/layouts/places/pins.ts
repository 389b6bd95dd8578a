import type { Position } from './projection.ts';

export interface Pin {
  label: string;
  /** Where the place is. */
  spot: Position;
  /** Where its number is drawn: on the spot, or beside it if that is taken. Absent in a crowd with no room left. */
  head: Position | undefined;
}

/** From the middle of one head to the next. */
const SPACING = 27;
const RINGS = [1, 2, 3];

/** The spot itself, then ever wider rings around it. */
const OFFSETS: Position[] = [
  { x: 0, y: 0 },
  ...RINGS.flatMap((ring) =>
    Array.from({ length: 6 * ring }, (_, step) => {
      const [radius, angle] = [ring * (SPACING + 2), (step * Math.PI) / (3 * ring)];
      return { x: Math.round(radius * Math.cos(angle)), y: -Math.round(radius * Math.sin(angle)) };
    }),
  ),
];

/** Gives each pin a head that covers no other. Those that can stay on their spots are placed first. */
export function spreadPins(spots: Omit<Pin, 'head'>[], isInView: (head: Position) => boolean): Pin[] {
  const taken: Position[] = [];
  const isFree = (head: Position): boolean =>
    isInView(head) && !taken.some(({ x, y }) => (x - head.x) ** 2 + (y - head.y) ** 2 < SPACING ** 2);
  const take = (spot: Position, offsets: Position[]): Position | undefined => {
    const head = offsets.map(({ x, y }) => ({ x: spot.x + x, y: spot.y + y })).find(isFree);
    if (head) taken.push(head);
    return head;
  };
  return spots
    .map((pin) => ({ ...pin, head: take(pin.spot, OFFSETS.slice(0, 1)) }))
    .map((pin) => ({ ...pin, head: pin.head ?? take(pin.spot, OFFSETS) }));
}
