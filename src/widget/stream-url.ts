import type { AgentOptions } from './api.ts';
import { memory } from './page-state.ts';
import { conversationKey } from './token.ts';

/** How many cards and lines a long conversation opens with, and how many come in each batch of older ones. */
const BATCH = '30';

/** How entries are to be drawn, on the stream and in the history. */
export function drawingQuery(options: AgentOptions): URLSearchParams {
  const query = new URLSearchParams({ styles: '1', newest: BATCH });
  const tools = Object.keys(options.uiRenderers ?? {})
    .map(encodeURIComponent)
    .join('&');
  if (tools) query.set('renderers', tools);
  return query;
}

/** Asks for tools' raw output only if the host has a renderer or a callback for it. */
export function streamUrl(
  options: AgentOptions,
  since: (mark: 'shown' | 'reported' | 'told') => string,
  from?: number,
): string {
  const query = drawingQuery(options);
  query.set('since', since('shown'));
  if (from !== undefined) query.set('from', String(from));
  if (options.onToolResult) query.set('reports', since('reported'));
  if (options.onEvent) query.set('news', since('told'));
  return `v1/widget/stream?${query}`;
}

/** What a widget that has drawn nothing yet asks for. */
export function firstStreamUrl(options: AgentOptions, token: string): string {
  return streamUrl(options, (mark) => String(memory.mark(mark, conversationKey(token)) ?? 'new'));
}
