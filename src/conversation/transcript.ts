import type { Answer } from '../cards/answer.ts';
import { type Issue, Problem } from '../lib/problem.ts';
import { answerIn } from './answer-feed.ts';
import type { Attachments } from './attachments.ts';
import { type Conversations, unknownConversation } from './conversations.ts';
import { cursorAt, resumeFrom } from './cursor.ts';
import type { Draft } from './draft.ts';
import type { OutlineLine } from './outline.ts';
import { type CallRecord, keyOf, type PressRecord, type Stored, toolOf, type WebhookRecord } from './records.ts';
import type { MergedSettings } from './settings.ts';

/** Times are milliseconds since 1970. */
interface EntryBase {
  /** Unique in its conversation. */
  key: string;
  at: number;
  /** As `after`, it reads on from this entry. */
  cursor: string;
  /** Differs whenever the entry does. */
  version: string;
}

interface MessageEntry extends EntryBase {
  type: 'message';
  id: string;
  role: 'user' | 'assistant';
  text: string;
  turn: string | undefined;
  partial: boolean;
  attachments: Attachments | undefined;
  webhook: WebhookRecord | undefined;
}

/** Why a call shows no card. For `refused` and `mapping`, its warnings say more. `plain` output has no card in it. */
export const NO_CARD = [
  'withdrawn',
  'replaced',
  'error',
  'interrupted',
  'pending',
  'refused',
  'mapping',
  'plain',
] as const;
type NoCard = (typeof NO_CARD)[number];

export interface CallEntry extends EntryBase {
  type: 'call';
  call: string;
  tool: string;
  turn: string | undefined;
  status: CallRecord['status'];
  /** JSON exactly as the tool sent it. */
  outputJson: string | undefined;
  error: string | undefined;
  inputJson: string | undefined;
  inputOmitted: boolean;
  warnings: Issue[];
  moreWarnings: number;
  /** It began `at`. Unknown for a call that is not final, or that a version before this field stored. */
  endedAt: number | undefined;
  noCard: NoCard | undefined;
  /** For `StoredCards.of`. */
  stored: Stored<'call'>;
}

/** An answer that closed a card, or a press. */
interface AnswerEntry extends EntryBase {
  type: 'answer';
  answer: Answer;
  /** For a press: how it stands now. */
  status: PressRecord['status'] | undefined;
  webhook: WebhookRecord | undefined;
}

export type TranscriptEntry = MessageEntry | CallEntry | AnswerEntry;

export interface Transcript {
  entries: TranscriptEntry[];
  next: string | null;
  settings: MergedSettings;
  writtenAt: number;
  /** Grows with every commit to the conversation. */
  seq: number;
}

const PAGE_ENTRIES = 100;
/** A page ends with the entry that takes it past this. */
const PAGE_BYTES = 2 ** 20;

/** A page of what happened, in the order in which it began. Each entry is as it stands now. */
export async function readTranscript(conversations: Conversations, id: string, after?: string): Promise<Transcript> {
  const outline = await conversations.outline(id);
  const ref = outline && { id, epoch: outline.epoch };
  const head = ref && (await conversations.read(ref, [keyOf('answers')]));
  if (!outline || !ref || !head) throw unknownConversation();
  const from = after ? resumeFrom(after, { state: head.state, head: { seq: head.expectedSeq } }) : 0;
  if (from === undefined) {
    const message = 'is not the "next" of a page of this conversation';
    throw new Problem(422, `after: ${message}`, [{ path: 'after', message }]);
  }
  const rest = outline.lines.filter(({ position }) => position > from);
  const lines = firstPage(rest, head);
  const draft = await conversations.read(ref, lines.flatMap(keysOfLine));
  if (!draft) throw unknownConversation();
  const last = lines.at(-1);
  return {
    entries: lines.flatMap((line) => entryOf(draft, line) ?? []),
    next: last && rest.length > lines.length ? cursorAt(ref.epoch, last.position) : null,
    settings: draft.settings,
    writtenAt: draft.state.writtenAt,
    seq: draft.expectedSeq,
  };
}

function firstPage(lines: OutlineLine[], head: Draft): OutlineLine[] {
  const feed = head.get('answers')?.record ?? [];
  const replyLengths = new Map(feed.map(({ press, replyLength }) => [keyOf('press', press), replyLength]));
  let total = 0;
  return lines.slice(0, PAGE_ENTRIES).filter(({ key, bytes }) => {
    const fits = total < PAGE_BYTES;
    total += bytes + (replyLengths.get(key) ?? 0);
    return fits;
  });
}

function partsOf(key: string): { kind: string; id: string } {
  const colon = key.indexOf(':');
  return { kind: key.slice(0, colon), id: key.slice(colon + 1) };
}

function keysOfLine({ key }: OutlineLine): string[] {
  const { kind, id } = partsOf(key);
  if (kind === 'call') return [key];
  return [key, keyOf('webhook', key), ...(kind === 'press' ? [keyOf('reply', id)] : [])];
}

function entryOf(draft: Draft, { key, position }: OutlineLine): TranscriptEntry | undefined {
  const { kind, id } = partsOf(key);
  const seq = draft.get(kind as 'message' | 'call' | 'answer' | 'press', id)?.entry.seq;
  const webhook = draft.get('webhook', key)?.record;
  // Sequence numbers follow the clock, so a position is also a time.
  const base = {
    key,
    at: position,
    cursor: cursorAt(draft.state.epoch, position),
    version: `${seq}.${webhook?.count ?? 0}`,
  };
  if (kind === 'call') {
    const stored = draft.get('call', id);
    return stored && callEntryOf(stored, base);
  }
  if (kind === 'message') {
    const stored = draft.get('message', id);
    if (!stored) return undefined;
    const { role, turn, partial = false, attachments } = stored.record;
    // A message that was withdrawn has nothing left.
    if (!stored.text && !attachments && !partial) return undefined;
    return { ...base, type: 'message', id, role, text: stored.text, turn, partial, attachments, webhook };
  }
  const answer = answerIn(draft, kind === 'press' ? { press: id } : { call: id });
  const status = kind === 'press' ? draft.get('press', id)?.record.status : undefined;
  return answer && { ...base, type: 'answer', answer, status, webhook };
}

function callEntryOf(stored: Stored<'call'>, base: EntryBase): CallEntry {
  const { id, record, text } = stored;
  const { status, turn, details = {} } = record;
  return {
    ...base,
    type: 'call',
    at: details.startedAt ?? base.at,
    call: id,
    tool: toolOf(record),
    turn,
    status,
    outputJson: status === 'success' || status === 'partial' ? text : undefined,
    error: status === 'error' ? JSON.parse(text).error : undefined,
    inputJson: details.input,
    inputOmitted: details.inputOmitted ?? false,
    warnings: details.warnings ?? [],
    moreWarnings: details.moreWarnings ?? 0,
    endedAt: details.endedAt,
    noCard: whyNoCard(stored),
    stored,
  };
}

function whyNoCard({ record, text }: Stored<'call'>): NoCard | undefined {
  if (record.withdrawn) return 'withdrawn';
  if (record.replaced) return 'replaced';
  if (record.status === 'error') return 'error';
  if (record.status === 'pending') return record.interrupted ? 'interrupted' : 'pending';
  if (record.mapped) return record.mapped.response === undefined ? 'mapping' : undefined;
  if (record.refused) return 'refused';
  // An earlier version did not record it.
  return (record.details?.hasCard ?? text.includes('client_side_data')) ? undefined : 'plain';
}
