import { createHmac } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Started, startConversation } from '../conversation/start.ts';
import { openWithToken } from '../conversation/tokens.ts';
import { Problem } from '../lib/problem.ts';
import type { Services } from '../services.ts';
import { exampleText } from './examples.ts';

/** `token` if it still opens the demo conversation, else a new one: another tab may have cleared it. */
export async function rejoinDemo(services: Services, token: string): Promise<string> {
  try {
    if ((await openWithToken(services, token)).id === demoId(services)) return token;
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
  }
  return (await joinDemo(services)).token;
}

export function joinDemo(services: Services): Promise<Started> {
  return startConversation(services, { id: demoId(services) });
}

/** The id follows from the key, so a printed `curl` line outlives a restart and names nobody else's conversation. */
export function demoId(services: Services): string {
  const suffix = createHmac('sha256', services.apiKeys[0] ?? '')
    .update('demo')
    .digest('hex');
  return `demo-${suffix.slice(0, 12)}`;
}

/** A command that posts `body`, by default the showcase product grid. `base` ends in a slash. */
export function curlLine(base: string, conversation: string, key: string, body = showcase(base)): string {
  const url = `${base}v1/conversations/${conversation}/results`;
  // With -d, a body that starts with @ would name a file to send.
  return `curl ${quote(url)} -H "Authorization: Bearer ${key}" --data-raw ${quote(body)}`;
}

function showcase(base: string): string {
  const examples = readFileSync(join(import.meta.dirname, '../layouts/product-list/examples.json'), 'utf8');
  return exampleText(JSON.parse(examples)[0].response, base);
}

function quote(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}
