import { Webhook } from 'standardwebhooks';
import type { Endpoint } from '../config/agents.ts';
import { causeOf, fetchWithoutTimeouts, mergeHeaders } from '../lib/fetch.ts';
import { withTimeout } from '../lib/timeout.ts';

export interface WebhookFailure {
  /** Safe to log. */
  cause: string;
  isGone?: boolean;
  retryAfterMs?: number;
}

export interface WebhookReply {
  /** Absent if the endpoint did not answer. */
  status?: number;
  /** Why the event was not taken. */
  failure?: WebhookFailure;
}

/** Posts a signed event. */
export async function sendWebhook(
  endpoint: Endpoint,
  event: { id: string },
  identity: Record<string, string>,
  timeoutMs: number,
): Promise<WebhookReply> {
  const body = JSON.stringify({ ...endpoint.body, ...event });
  const now = new Date();
  const headers = mergeHeaders(endpoint.headers, identity, { 'Content-Type': 'application/json' });
  headers.set('webhook-id', event.id);
  headers.set('webhook-timestamp', String(Math.floor(now.getTime() / 1000)));
  headers.set('webhook-signature', new Webhook(endpoint.secret ?? '').sign(event.id, now, body));
  try {
    const response = await withTimeout(timeoutMs, (signal) =>
      fetchWithoutTimeouts(endpoint.url, { method: 'POST', headers, body, redirect: 'manual', signal }),
    );
    await response.body?.cancel();
    const { ok, status } = response;
    if (ok) return { status };
    return {
      status,
      failure: { cause: `status ${status}`, isGone: status === 410, retryAfterMs: retryAfterOf(response) },
    };
  } catch (error) {
    return { failure: { cause: causeOf(error) } };
  }
}

/** The header holds seconds or a date. A date is measured against the reply's own, as the two clocks may differ. */
function retryAfterOf({ headers }: Response): number {
  const header = headers.get('Retry-After') ?? '';
  if (/^\d+(\.\d+)?$/.test(header)) return Number(header) * 1000;
  return Date.parse(header) - (Date.parse(headers.get('Date') ?? '') || Date.now()) || 0;
}
