import type { Answer } from '../cards/answer.ts';
import type { ItemAddress, PickedItem } from '../cards/item-choices.ts';
import type { Card } from '../cards/read.ts';
import type { ConversationSettings } from '../config/conversation-settings.ts';
import type { Entry, Head } from '../store/store.ts';
import type { Attachments } from './attachments.ts';
import type { CallDetails } from './call-details.ts';

// What the store holds, in format 1. Later releases must read all of it: add optional fields, and rename nothing.

/** In the head of every conversation. */
export interface State {
  /** Tells this conversation from an erased one of the same id. */
  epoch: string;
  settings: ConversationSettings;
  /** When it began, in microseconds, for the store's list. An earlier version did not record it. */
  startedUs?: number;
  writtenAt: number;
  /** What counts against the conversation's limits. */
  entries: number;
  bytes: number;
  /** The newest call whose card takes an answer. */
  latestQuestion?: string;
  /** The newest call whose card takes an answer or has items. Each names the one before it. */
  latestPickable?: string;
  /** The server made its id, so nobody can have guessed it. */
  ownId?: boolean;
  /** The latest deadline of any `wait`. */
  heldUntil?: number;
  history?: {
    protocol: string;
    length: number;
    /** The position at which the newest reply begins. */
    replyStart?: number;
    /** It holds an approval that was granted, and that waits for the others of its step before it is sent. */
    hasUnsentGrant?: boolean;
    /** How many requests in a row only told the agent that its cards were shown. */
    unpromptedRuns?: number;
  };
  /** Calls whose cards ask for an approval and are still open. */
  approvals?: string[];
  /** Calls with a `request` whose cards are still open. */
  questions?: string[];
  /** The approvals that were granted since the visitor last wrote, with the calls of their cards. */
  granted?: { approval: string; call: string }[] | undefined;
  /** The turn whose notice offers a retry. */
  retryable?: string | undefined;
  /** The notice of the turns that were stopped since one last started. They share it. */
  stopNotice?: string | undefined;
  /** The notice which says that a message has not been delivered yet. */
  waitingNotice?: string | undefined;
  /** Grows whenever the assistant shows something, so a turn can tell whether its reply was empty. */
  replies?: number;
  /** Those of the page that last opened a stream, where they differ from the conversation's own. */
  browserTimeZone?: string | undefined;
  browserLocale?: string | undefined;
  /** A connected agent has been told of the handled presses up to this sequence number. */
  toldOfPresses?: number;
}

export interface CallRecord {
  status: 'pending' | 'partial' | 'success' | 'error';
  tool?: string | undefined;
  turn?: string | undefined;
  /** It was in no open turn when it became final, so it reaches `onToolResult` with no separate `report` entry. */
  reported?: boolean;
  /** When a call that is not final will count as interrupted. */
  silentAt?: number;
  interrupted?: boolean;
  /** Its card was refused, but it came by a stream or the gateway, where no caller can act on a refusal. */
  refused?: { speech: Card['speech'] } | undefined;
  /** It was taken back, or will never have a result here. */
  withdrawn?: boolean;
  /** The id of the approval that this card of our own asks for. It is no tool's output. */
  approval?: string | undefined;
  /** Its text is a call's input, which a model wrote. The agent waits for the card's output under this id. */
  request?: string | undefined;
  /** From this time the agent takes no answer, so one that comes cancels the card. */
  expiresAt?: number | undefined;
  mapped?: MappedCard | undefined;
  /** Its tool was among `privateTools` when it arrived. It stays private if the config changes. */
  isPrivate?: boolean | undefined;
  /** A button called it, and shows its failure. */
  pressed?: boolean | undefined;
  /** It worked, but the tool of its `then` did not, so an earlier card may be out of date. */
  followUpFailed?: boolean | undefined;
  /** A later card of the same key is final. */
  replaced?: boolean;
  /** It stands where the card that it replaced stood. */
  tookPlace?: boolean;
  /** What `latestPickable` was before this call. */
  pickableBefore?: string | undefined;
  /** The place that it first had, if it has moved. */
  position?: number | undefined;
  details?: CallDetails;
}

/** What a mapping made of a response when it arrived. */
export interface MappedCard {
  /** The JSON of `{client_side_data}`, which is drawn in place of the response. Absent where nothing is drawn. */
  response?: string | undefined;
  /** Which of its actions may call a tool or the page, as `numbersOfButtons` counts them. */
  buttons: number[];
}

export interface PressRecord {
  /** What agents are told. It does not change once it is in the feed. An outcome's `reply` is an entry of its own. */
  answer: Answer;
  /** The button's address in the card of `answer.call`. */
  button: string;
  /** The place that the card had. */
  place: number;
  kind: 'name' | 'tool' | 'page';
  /** What the button shows. A reply that comes late still turns `unknown` into `done` or `failed`. */
  status: 'busy' | 'done' | 'failed' | 'unknown';
  /** The index of the variant that was picked. */
  variant?: number | undefined;
  once?: boolean | undefined;
  /** Its card was gone when it ended, so no button can show a failure. */
  isOrphan?: boolean;
  sender?: string | undefined;
  locale: string;
}

/** The presses on one card that bear on later ones, by their ids. */
export interface PressedRecord {
  /** The press that ends a `wait`. */
  first?: string;
  /** By button: the press that has used up its `once`. */
  used: Record<string, string>;
  /** By button and variant: the press that is running. */
  busy: Record<string, string>;
}

/** What a request that answered or pressed by voice came to, for its retries. */
export interface PickRecord {
  /** A hash of the request. */
  asked: string;
  call: string;
  item?: PickedItem | undefined;
  press?: string | undefined;
}

export interface TurnRecord {
  open: string[];
  /** Calls that wait for the finish to be reported, in the order in which they became final. */
  finals: string[];
  finished: boolean;
  silentAt: number;
  /** Set if a visitor started it. A `leased` turn is a connected agent's, whose run times it out in place of a job. */
  asked?: 'webhook' | 'leased';
  /** The assistant's lines, for a visitor's turn in which no card has spoken. */
  lines?: string[];
  /** Calls whose cards have audio text. */
  spoken?: string[];
  /** The calls of a visitor's turn that a retry withdraws. */
  calls?: string[];
  /** The state's `replies` when the agent was asked. Absent if no reply is due. */
  repliesBefore?: number;
  /** Set if the visitor stopped it: the id of the notice that says so. */
  stopNotice?: string | undefined;
  /** The place of the card whose button began it. */
  pressedAt?: number | undefined;
}

export interface NoticeRecord {
  /** Absent once the notice is withdrawn. */
  outcome?: 'interrupted' | 'failed' | 'stopped' | 'empty' | 'waiting' | 'ambiguous';
  /** For `stopped`: how many messages never went to the agent. */
  unsent?: number;
  /** What a retry would send. */
  retry?: Input | undefined;
}

export interface MessageRecord {
  role: 'user' | 'assistant';
  turn?: string | undefined;
  /** It has these in place of a text. */
  attachments?: Attachments | undefined;
  /** More of it is on its way. */
  partial?: boolean | undefined;
  /** Its stream ended first. The same stream, pushed again, may complete it. */
  cut?: boolean | undefined;
  /** Posted as partial and not yet ended: when it stops being shown as growing. */
  silentAt?: number | undefined;
}

/** Something that a visitor sent. */
export type Input = (
  | { type: 'answer'; call: string; press?: string }
  | { type: 'message'; line: string }
  | { type: 'press'; press: string }
) & {
  id: string;
  locale?: string | undefined;
  /** It is a retry of an input whose turn failed. */
  again?: boolean;
  /** For a retry: the id under which the agent first got it. */
  firstId?: string;
  /** It answers an approval, or a card with a `request`. */
  isDecision?: boolean;
  /** Why the card with a `request` could not be drawn as the agent meant it. */
  cardError?: string | undefined;
  /** It has let the refusals of the cards that it closed go first. */
  hasWaited?: boolean;
  /** The state's `toldOfPresses` before it was first sent, so that a retry tells of the same presses. */
  toldOfPresses?: number;
  /** For a press: the place of its card. */
  pressedAt?: number;
};

/** `turn` is the one in which the agent will reply. */
export type Queued = Input & { turn: string; queuedAt: number };

export interface OutboxRecord {
  queue: Queued[];
  /** How often delivering the input at the head of the queue has failed. */
  failures: number;
  /** A message has waited in the queue for as long as a turn may be silent. */
  overdue?: boolean;
  /** A replica is running the turn of the input at the head of the queue. */
  lease?: {
    id: string;
    until: number;
    /** When each replica first found it lapsed, by that replica's monotonic clock. A renewal clears these. */
    doubts?: Record<string, number>;
  };
}

export interface AnswerRecord {
  /** One that was stored before answers had a `source` has none. */
  answer: Omit<Answer, 'source'> & Partial<Pick<Answer, 'source'>>;
  sender?: string | undefined;
  /** It approved a call of which no result came. */
  unfinished?: boolean;
  /** The sequence number that it first had, if it has changed. */
  position?: number;
}

export interface WebhookTry {
  /** Its `webhook-id`. */
  id: string;
  at: number;
  durationMs: number;
  /** The endpoint's HTTP status, or else the `cause` of there being none. */
  status?: number | undefined;
  cause?: string | undefined;
  /** `stopped`: it failed, and the visitor had stopped its message. */
  outcome: 'delivered' | 'retried' | 'abandoned' | 'stopped';
}

export interface WebhookRecord {
  /** The first try and the latest ones. */
  tries: WebhookTry[];
  /** How many there were in all. */
  count: number;
}

export interface HeldRecord {
  /** The latest of the requests' deadlines. */
  until: number;
  /** Each request's own deadline, by its id. */
  requests?: Record<string, number>;
  /** An answer that no request has returned yet. At the deadline it is queued for the agent. */
  unclaimed?: Input | undefined;
  /** Under a request's fingerprint: the calls that wait for its retry. */
  cutCalls?: string[];
}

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
  /** An index for the feed. */
  answers: { seq: number; call: string; press?: string; replyLength?: number }[];
  /** Under the id that its sender chose. */
  press: PressRecord;
  /** The text is the JSON of what the tool or page replied to the press of the same id. */
  reply: Record<string, never>;
  /** Someone is running the press of the same id. If this lapses twice over, the outcome is unknown. */
  lease: { until: number; hasLapsed?: boolean };
  /** A press of this id came while the one that it names was running, and counts as that one. */
  joined: { press: string };
  /** Of the call of the same id. */
  pressed: PressedRecord;
  /** The newest call whose card has the `metadata.key` that is the id. */
  key: { call: string };
  /** What was last picked by voice on the card of the same id, whose sequence number is `cardSeq`. */
  mark: ItemAddress & { cardSeq: number };
  /** Under a hash of its request's fingerprint. */
  pick: PickRecord;
  outbox: OutboxRecord;
  /** Its id is the key of the message, answer or press that was sent. */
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
