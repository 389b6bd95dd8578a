import type { Card } from '../../cards/card.ts';
import type { CallDetails } from '../call-details.ts';

export interface CallRecord {
  status: 'pending' | 'partial' | 'success' | 'error';
  tool?: string | undefined;
  turn?: string | undefined;
  /** It belonged to no open turn when it became final, so it reaches `onToolResult` with no separate `report` entry. */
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
  /** A button called this tool. A failure then shows on that button. */
  pressed?: boolean | undefined;
  /** It worked, but the tool of its `then` did not, so an earlier card may be out of date. */
  followUpFailed?: boolean | undefined;
  /** A later card of the same key is final. */
  replaced?: boolean;
  /** It took over the place of the card that it replaced, and was not added at the end. */
  tookPlace?: boolean;
  /** What `latestPickable` was before this call. */
  pickableBefore?: string | undefined;
  /** The place that it first had, if it has moved. */
  position?: number | undefined;
  details?: CallDetails;
}

/** What a mapping made of a response when it arrived. */
interface MappedCard {
  /** The JSON of `{client_side_data}`, which is drawn in place of the response. Absent where nothing is drawn. */
  response?: string | undefined;
  /** Which of its actions may call a tool or the page, as `numbersOfButtons` counts them. */
  buttons: number[];
}
