// What a visitor sent, on its way to the agent.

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
  /** It closed open approvals or questions, and has already waited once for their refusals to be sent. */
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
