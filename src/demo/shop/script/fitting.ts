import type { Fitting } from '../api/customers.ts';
import { branches } from '../api/stock.ts';
import { describeSlot, whenIn } from './slots.ts';
import { type Line, Refusal, type Turn } from './turn.ts';
import { anyOf, onlyAsks } from './words.ts';

export const branchNamed = (said: string): string | undefined => branches.find(({ id }) => said.includes(id))?.id;

/** Every card of a fitting has one key, so this one takes an open calendar off the screen. */
export function showFitting(turn: Turn, text: string): Promise<Line> {
  return turn.show(text, 'show_fitting', 'GET /fitting');
}

export async function cancelFitting(turn: Turn, now: number): Promise<Line> {
  const fitting = await fittingOf(turn);
  if (!fitting) return showFitting(turn, 'You have no fitting to cancel.');
  if (!whenIn(turn.said, now).fits(fitting.starts_at) || onlyAsks(turn.said)) {
    return showFitting(turn, `Your fitting is on ${inWords(fitting.starts_at)}. Say “cancel my fitting” to cancel it.`);
  }
  return turn.show('I have cancelled your fitting.', 'cancel_fitting', 'DELETE /fitting');
}

export async function bookFitting(turn: Turn, now: number): Promise<Line> {
  const held = await fittingOf(turn);
  const when = whenIn(turn.said, now);
  const offer = turn.latest('offer_fitting')?.output;
  const [pointed] = when.hasDay || turn.newestList !== 'branches' ? [] : turn.pointedAt(turn.listed('branches'));
  const chosen = branchNamed(turn.said) ?? pointed ?? Object(offer?.branch).id ?? held?.branch.id ?? 'riverside';
  const branch = branches.find(({ id }) => id === chosen);
  if (!branch) throw new Refusal('We have no such branch. Say “find a branch” to see them.');
  const request = `GET /branches/${branch.id}/slots`;
  const { slots } = await turn.fetch<{ slots: string[] }>(request);

  // After "Monday", the visitor may say only "at 10".
  const asked = turn.justCalled === 'offer_fitting' ? turn.latest('offer_fitting')?.input.day : undefined;
  const day = when.hasDay ? undefined : asked;
  const onDay = slots.filter((slot) =>
    typeof day === 'string' ? slot.startsWith(day) : when.hasDay && when.isOnDay(slot),
  );
  const typed = when.time && !onlyAsks(turn.said) ? onDay.find(when.fits) : undefined;
  const starts_at = turn.answer?.value?.replaceAll('"', '') ?? typed;
  if (held && held.starts_at === starts_at && held.branch.id === branch.id) {
    return showFitting(turn, 'That time is already yours.');
  }
  if (starts_at) {
    const text = held ? `I have moved your fitting from ${inWords(held.starts_at)}.` : 'That time is yours.';
    return turn.show(text, 'book_fitting', 'POST /fitting', { branch: branch.id, starts_at });
  }

  const [first] = onDay;
  const input = first ? { day: first.slice(0, 10) } : {};
  let text = 'Pick a time, or say one, such as “Monday at 10”.';
  if (first) {
    const times = onDay.filter((slot) => slot.startsWith(first.slice(0, 10))).map((slot) => describeSlot(slot).time);
    text = `On ${describeSlot(first).day} I can offer ${anyOf(times)}. Which suits you?`;
  } else if (when.hasDay) text = `That day is not free. ${text}`;
  if (held) text += ` That will move your fitting from ${inWords(held.starts_at)}.`;
  return { text, call: { tool: 'offer_fitting', input, output: { branch, slots } } };
}

async function fittingOf(turn: Turn): Promise<Fitting | null> {
  return (await turn.fetch<{ fitting: Fitting | null }>('GET /fitting')).fitting;
}

function inWords(slot: string): string {
  const { day, time } = describeSlot(slot);
  return `${day} at ${time}`;
}
