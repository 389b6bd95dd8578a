import type { Answer } from '../../cards/answer.ts';
import type { PickedItem } from '../../cards/item-choices.ts';

export interface AnswerRecord {
  /** One that was stored before answers had a `source` has none. */
  answer: Omit<Answer, 'source'> & Partial<Pick<Answer, 'source'>>;
  sender?: string | undefined;
  /** It approved a call of which no result came. */
  unfinished?: boolean;
  /** The sequence number that it first had, if it has changed. */
  position?: number;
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
  /** For a tool press on a card that has a key: the id of the `queue` in which it takes its turn. */
  queue?: string | undefined;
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
