import type { Issue } from '../lib/problem.ts';
import { cutForStorage } from './cut-for-storage.ts';

/** What is kept of a call only to explain it later. No rule and no page reads it. */
export interface CallDetails {
  startedAt?: number | undefined;
  endedAt?: number | undefined;
  warnings?: Issue[] | undefined;
  /** How many more warnings there were. */
  moreWarnings?: number | undefined;
  /** The JSON of its arguments. */
  input?: string | undefined;
  /** Its arguments were too long to keep. */
  inputOmitted?: true | undefined;
  /** Whether its output made a card when it arrived. */
  hasCard?: boolean | undefined;
  /** The HTTP status of a failure that its tool sent to the gateway. */
  errorStatus?: number | undefined;
}

/** What came with one update of a call. */
export interface CallReport {
  warnings?: Issue[] | undefined;
  input?: unknown;
  /** When the tool was called, if that was before the call was first stored. */
  startedAt?: number | undefined;
  errorStatus?: CallDetails['errorStatus'];
}

const MAX_WARNINGS = 20;
const LONGEST_PATH = 200;
const LONGEST_MESSAGE = 600;
const MAX_INPUT_BYTES = 8 * 1024;

/** The details after an update. A `pending` brings no output, so it leaves the warnings of an earlier one. */
export function detailsOf(
  update: CallReport & { status: string; card: unknown },
  earlier: CallDetails | undefined,
  now: number,
): CallDetails {
  const { status, card, warnings = [], input } = update;
  const details = { ...earlier, startedAt: update.startedAt ?? earlier?.startedAt ?? now };
  if (input !== undefined) {
    const json = JSON.stringify(input);
    const fits = Buffer.byteLength(json) <= MAX_INPUT_BYTES;
    details.input = fits ? json : undefined;
    details.inputOmitted = fits ? undefined : true;
  }
  if (status === 'pending') return details;
  const kept = warnings.slice(0, MAX_WARNINGS).map(({ path, message }) => ({
    path: cutForStorage(path, LONGEST_PATH),
    message: cutForStorage(message, LONGEST_MESSAGE),
  }));
  return {
    ...details,
    endedAt: status === 'partial' ? undefined : now,
    hasCard: card !== undefined,
    errorStatus: update.errorStatus,
    warnings: kept.length > 0 ? kept : undefined,
    moreWarnings: warnings.length - kept.length || undefined,
  };
}
