import { responseBody } from './body.ts';
import { Conversation } from './conversation.ts';
import type { ConversationList, ListOptions } from './transcript.ts';
import { type ClientOptions, Transport } from './transport.ts';

interface DisplaySettings {
  locale?: string;
  timeZone?: string;
  currency?: string;
  /** For relative links and images. */
  baseUrl?: string;
}

export interface ConversationSettings extends DisplaySettings {
  /** A known id gets one more token. Without one, the server makes an id that cannot be guessed. */
  id?: string;
  agent?: string;
  shareOutput?: boolean | string[];
  /** Seconds after its last write at which it is erased. */
  ttl?: number;
  /** The visitor's identity, for the agent's endpoint and tools. */
  headers?: Record<string, string>;
}

export interface RenderOptions extends DisplaySettings {
  /** The URL of your site to which the card's links and forms lead. */
  controls?: string;
  sort?: string;
  q?: string;
  page?: number | string;
  month?: string;
  /** For a stack, as its controls sent them. */
  part?: number | string;
  parts?: string;
}

export interface Client {
  /** Starts a conversation. The token is for the widget. */
  start(settings?: ConversationSettings): Promise<{ id: string; token: string }>;
  /** A page of conversations, newest first. */
  list(options?: ListOptions): Promise<ConversationList>;
  /** Makes no request. */
  conversation(id: string): Conversation;
  /** A card as an HTML fragment, which is empty if the response has none. */
  render(response: unknown, options?: RenderOptions): Promise<string>;
}

/**
 * @example
 * const cuecard = createClient({ url: 'http://127.0.0.1:3000', apiKey: process.env.CUECARD_API_KEY });
 * const { id, token } = await cuecard.start();
 * await cuecard.conversation(id).post(cards.contactCard({ name: 'Support' }, { say: 'Here we are.' }));
 */
export function createClient(options: ClientOptions): Client {
  const transport = new Transport(options);
  return {
    start: (settings = {}) => transport.json({ path: '/v1/conversations', body: JSON.stringify(settings) }),
    list: ({ signal, ...query } = {}) => transport.json({ method: 'GET', path: '/v1/conversations', query, signal }),
    conversation: (id) => new Conversation(transport, id),
    render: async (response, query) => transport.text({ path: '/v1/render', query, body: responseBody(response) }),
  };
}
