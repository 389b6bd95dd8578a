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
  const said = typeof content === 'string' ? [content] : textsOf(content);
  const embedded = embeddedTextsOf(content);
  const card = [...said, ...embedded].find((text) => hasCard(parsed(text)));
  if (card) return card;
  // A resource beside text is an attachment, unless it holds the card.
  const texts = said.length > 0 ? said : embedded;
  const [only, ...others] = texts;
  if (only === undefined) return JSON.stringify(content ?? null);
  return others.length === 0 && typeof parsed(only) === 'object' ? only : JSON.stringify(texts.join('\n'));
}

function embeddedTextsOf(blocks: unknown): string[] {
  if (!Array.isArray(blocks)) return [];
  return blocks
    .map((block) => isRecord(block) && block.type === 'resource' && isRecord(block.resource) && block.resource.text)
    .filter((text) => typeof text === 'string');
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
