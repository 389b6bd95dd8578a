import { cardKeyOf } from '../cards/card-key.ts';
import { isRecord } from '../lib/json.ts';

/** How far a call has got. `text` is JSON: the tool's response, or `{error}`. */
export interface Outcome {
  status: 'pending' | 'partial' | 'success' | 'error';
  text: string;
  /** What a mapping reads in place of `text`, which keeps only one of several blocks. */
  wrapped?: unknown;
}

/** A result taken out of a vendor's wrapper. */
export interface Unwrapped extends Outcome {
  call?: string | undefined;
  tool?: string | undefined;
}

export const PENDING: Outcome = { status: 'pending', text: '' };

export function failureOf(content: unknown): Outcome {
  const said = typeof content === 'string' ? content : textsOf(content).join('\n');
  return { status: 'error', text: JSON.stringify({ error: said || 'The tool failed.' }) };
}

/** A tool's response as JSON, from a value, from text that may be JSON, or from a list of content blocks. */
export function responseOf(content: unknown): string {
  const texts = typeof content === 'string' ? [content] : textsOf(content);
  if (texts.length === 0) return JSON.stringify(content ?? null);
  const structured = texts.filter((text) => typeof parsed(text) === 'object');
  const card = structured.find((text) => hasCard(parsed(text)));
  return card ?? (texts.length === 1 ? structured[0] : undefined) ?? JSON.stringify(texts.join('\n'));
}

/** `responseOf`, for what is known to be a vendor's content. */
export function contentOf(content: unknown): Pick<Outcome, 'text' | 'wrapped'> {
  const blocks = textBlocksOf(content);
  return { text: responseOf(content), wrapped: blocks.length > 0 ? { content: blocks, isError: false } : undefined };
}

/** The blocks that hold text, in one form. */
function textBlocksOf(content: unknown): object[] {
  if (!Array.isArray(content)) return [];
  return content.filter(isRecord).flatMap((block) => {
    const text = TEXT_TYPES.has(block.type) ? block.text : isRecord(block.resource) && block.resource.text;
    return typeof text === 'string' ? { type: 'text', text } : [];
  });
}

export function hasCard(response: unknown): boolean {
  return cardKeyOf(response) !== undefined;
}

const TEXT_TYPES = new Set<unknown>(['text', 'input_text', 'output_text']);

function textsOf(blocks: unknown): string[] {
  if (!Array.isArray(blocks)) return [];
  return blocks.flatMap((block) =>
    isRecord(block) && typeof block.text === 'string' && TEXT_TYPES.has(block.type) ? [block.text] : [],
  );
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
