import type { Answer, PageAction } from '../../api.ts';
import type { PressState } from '../../connection.ts';
import type { ScriptContext } from '../../on-demand.ts';
import { randomId } from '../../random-id.ts';
import type { RequestError } from '../../requests.ts';
import { sleep } from '../../sleep.ts';
import type { ButtonStates } from './button-states.ts';

interface PressResponse {
  press: PressState;
  answer?: Answer;
  page?: PageAction & { renewMs: number };
}

const RETRY_DELAYS_MS = [300, 1500];
const REQUEST_TIMEOUT_MS = 10_000;
/** Under both the server's default limit and what a browser sends with `keepalive`. */
const LONGEST_REPLY = 16_000;

/** Sends a press, and shows it as busy until the stream tells of it. */
export async function sendPress(
  widget: ScriptContext,
  states: ButtonStates,
  element: HTMLElement,
  { call, button, variant }: { call: string; button: string; variant: number | undefined },
): Promise<void> {
  // A press that may have arrived is sent again under its own id, so that trying again cannot count twice.
  const unsent = states.localOf(element);
  const id = (unsent?.isUnsent && unsent.variant === variant && unsent.id) || randomId();
  const show = states.setLocal(element, { id, status: 'busy' });
  try {
    const path = `cards/${encodeURIComponent(call)}/press`;
    const { press, answer, page } = await post<PressResponse>(widget, path, { id, button, variant });
    show(press);
    if (answer) widget.requests.confirm(answer);
    if (page) await runOnPage(widget, id, page);
  } catch (error) {
    const { note } = error as RequestError;
    show(note ? { status: 'failed', note } : { id, variant, status: 'failed', isUnsent: true });
  }
}

async function runOnPage(widget: ScriptContext, id: string, page: NonNullable<PressResponse['page']>): Promise<void> {
  const { renewMs, ...action } = page;
  const path = `presses/${id}`;
  const renewal = setInterval(() => widget.requests.post(path, { status: 'busy' }).catch(() => {}), renewMs);
  let outcome: object;
  try {
    const { onAction } = widget.options();
    if (!onAction) throw new Error('The page has no onAction.');
    outcome = { status: 'done', reply: sendable(await onAction(action)) };
  } catch (error) {
    console.error('Cuecard: onAction failed.', error);
    outcome = { status: 'failed', reply: sendable({ error: error instanceof Error ? error.message : error }) };
  }
  // If this never arrives, the server calls the outcome unknown.
  await post(widget, path, outcome).catch(() => {});
  clearInterval(renewal);
}

/** The work is done, so a reply that cannot be sent must not turn it into a failure. */
function sendable(reply: unknown): unknown {
  try {
    return (JSON.stringify(reply)?.length ?? 0) <= LONGEST_REPLY ? reply : "The page's reply is too long to pass on.";
  } catch {
    return "The page's reply cannot be written as JSON.";
  }
}

/** `keepalive` lets it finish if the page leaves, as it may for a checkout. */
async function post<T>(widget: ScriptContext, path: string, body: object, delays = RETRY_DELAYS_MS): Promise<T> {
  try {
    return await widget.requests.post<T>(path, body, {
      keepalive: true,
      signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
    });
  } catch (error) {
    const [delay, ...later] = delays;
    if (delay === undefined || ((error as RequestError).status ?? 500) < 500) throw error;
    await sleep(delay);
    return post(widget, path, body, later);
  }
}
