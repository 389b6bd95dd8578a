import type { Answer } from '../cards/answer.ts';
import type { ItemAddress } from '../cards/item-choices.ts';
import type { Entry, Head } from '../store/store.ts';
import type { AnswerRecord, PickRecord, PressedRecord, PressRecord } from './records/answers.ts';
import type { CallRecord } from './records/calls.ts';
import type { HeldRecord, OutboxRecord, WebhookRecord } from './records/delivery.ts';
import type { State } from './records/state.ts';
import type { MessageRecord, NoticeRecord, TurnRecord } from './records/turns.ts';

// What the store holds, in format 1: the kinds of entry and their encoding. Each record's fields are in `records/`.
// Later releases must read all of it: add optional fields, and rename nothing.

export type * from './records/answers.ts';
export type * from './records/calls.ts';
export type * from './records/delivery.ts';
export type * from './records/state.ts';
export type * from './records/turns.ts';

/** An entry's key is `kind:id`. Its value is the record's JSON, a line break, then any text exactly as it was sent. */
export interface Records {
  /** The text is the tool's response, or `{error}`. */
  call: CallRecord;
  /** The call of the same id is final and its turn has finished, so pages may pass it to `onToolResult`. */
  report: Record<string, never>;
  turn: TurnRecord;
  /** How the turn of the same id ended, if not well; or, under an id of its own, why the visitor has no reply yet. */
  notice: NoticeRecord;
  message: MessageRecord;
  /** To the call of the same id, at whose place it stands. `sender` is the widget that gave it. */
  answer: AnswerRecord;
  /** The answer feed's index: each answer and press, oldest first. */
  answers: { seq: number; call: string; press?: string; replyLength?: number }[];
  /** A press of a button, under the id that its sender chose. */
  press: PressRecord;
  /** The text is the JSON of what the tool or page replied to the press of the same id. */
  reply: Record<string, never>;
  /** Someone is running the press of the same id. If this lapses twice over, the outcome is unknown. */
  lease: { until: number; hasLapsed?: boolean };
  /** A press of this id came while the one that it names was running, and counts as that one. */
  joined: { press: string };
  /** The state of the buttons on the card of the call of the same id. */
  pressed: PressedRecord;
  /** The newest call whose card has the `metadata.key` that is the id. */
  key: { call: string };
  /** The tool presses that have not ended on the cards of the key of the same id, oldest first. */
  queue: string[];
  /** What was last picked by voice on the card of the same id, whose sequence number is `cardSeq`. */
  mark: ItemAddress & { cardSeq: number };
  /** The outcome of a pick by voice, under a hash of its request's fingerprint. */
  pick: PickRecord;
  outbox: OutboxRecord;
  /** The tries of a webhook. Its id is the key of the message, answer or press that was sent. */
  webhook: WebhookRecord;
  /** Tells widgets of the visitor's turn of the same id. The text is what the assistant wrote, if no card spoke. */
  activity: { running: boolean; outcome?: NoticeRecord['outcome'] };
  /** The text is the JSON of the history's item at the position that the id names. */
  history: Record<string, never>;
  /** The requests that wait for an answer to the call of the same id. */
  held: HeldRecord;
  /** The visitor's identity, for the agent's endpoint and tools. */
  headers: Record<string, string>;
  /** Hashes of the tokens that work, oldest first. */
  tokens: string[];
}

export type Kind = keyof Records;

export interface Stored<K extends Kind> {
  id: string;
  record: Records[K];
  text: string;
  entry: Entry;
}

export function keyOf(kind: Kind, id = ''): string {
  return `${kind}:${id}`;
}

export function kindOf(entry: Entry): string {
  return entry.key.slice(0, entry.key.indexOf(':'));
}

/** A mapped card follows its record after a tab. Inside the record, it would be escaped, and unescaped by each read. */
export function encode<K extends Kind>(record: Records[K], text: string): string {
  const { mapped } = record as Partial<CallRecord>;
  if (mapped?.response === undefined) return `${JSON.stringify(record)}\n${text}`;
  return `${JSON.stringify({ ...record, mapped: { buttons: mapped.buttons } })}\t${mapped.response}\n${text}`;
}

export function decode<K extends Kind>(kind: K, entry: Entry): Stored<K> {
  const end = entry.value.indexOf('\n');
  const line = entry.value.slice(0, end);
  const tab = line.indexOf('\t');
  const record = JSON.parse(tab < 0 ? line : line.slice(0, tab));
  if (tab >= 0) record.mapped.response = line.slice(tab + 1);
  return { id: entry.key.slice(kind.length + 1), record, text: entry.value.slice(end + 1), entry };
}

export function stateOf(head: Head): State {
  return JSON.parse(head.state);
}

export function isFinal({ status }: Pick<CallRecord, 'status'>): boolean {
  return status === 'success' || status === 'error';
}

export function toolOf({ tool }: CallRecord): string {
  return tool ?? 'tool';
}

export function answerOf({ answer, sender }: AnswerRecord): Answer {
  return { ...answer, source: answer.source ?? (sender === undefined ? 'api' : 'widget') };
}
