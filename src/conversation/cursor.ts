import type { Head } from '../store/store.ts';
import type { State } from './records.ts';

export function cursorAt(epoch: string, seq: number): string {
  return `${epoch}.${seq}`;
}

/** The sequence number to go on from, or `undefined` for a cursor that this conversation cannot honour. */
export function resumeFrom(
  cursor: string | undefined,
  { state, head }: { state: State; head: Pick<Head, 'seq'> },
): number | undefined {
  const [, epoch, seq] = cursor?.match(/^(\w+)\.(\d{1,15})$/) ?? [];
  return epoch === state.epoch && Number(seq) <= head.seq ? Number(seq) : undefined;
}
