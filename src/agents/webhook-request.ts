import { Webhook } from 'standardwebhooks';
import type { Endpoint } from '../config/agents.ts';
import { causeOf, mergeHeaders } from '../lib/fetch.ts';
import { withTimeout } from '../lib/timeout.ts';

/** Posts a signed event. Resolves to why it was not taken, or to nothing if it was. */
export async function sendWebhook(
  endpoint: Endpoint,
  event: { id: string },
  identity: Record<string, string>,
  timeoutMs: number,
): Promise<string | undefined> {
  const body = JSON.stringify({ ...endpoint.body, ...event });
  const now = new Date();
  const headers = mergeHeaders(endpoint.headers, identity, { 'Content-Type': 'application/json' });
  headers.set('webhook-id', event.id);
  headers.set('webhook-timestamp', String(Math.floor(now.getTime() / 1000)));
  headers.set('webhook-signature', new Webhook(endpoint.secret ?? '').sign(event.id, now, body));
  try {
    const response = await withTimeout(timeoutMs, (signal) =>
      fetch(endpoint.url, { method: 'POST', headers, body, redirect: 'manual', signal }),
    );
    await response.body?.cancel();
    return response.ok ? undefined : `status ${response.status}`;
  } catch (error) {
    return causeOf(error);
  }
}
