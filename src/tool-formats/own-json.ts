import type { Limits } from '../config/limits.ts';
import { parseJson } from '../fields/json.ts';
import { isRecord } from '../lib/json.ts';
import { Problem } from '../lib/problem.ts';
import { toolMessageOf } from './langchain-message.ts';
import { hasCard } from './tool-output.ts';

interface OwnJson {
  json: unknown;
  /** A wrapper says that the call failed. */
  hasFailed?: boolean;
}

/** A framework may wrap an MCP result, which wraps text, which holds JSON. */
const MAX_WRAPPERS = 8;
const MCP_KEYS = /^(content|structured_?content|is_?error|_?meta|result_?type)$/i;
const BLOCK_TYPES = /^((input_|output_)?text|image|audio|resource|resource_link)$/;

/**
 * The tool's own JSON, out of any vendor's wrappers. An API may use the same keys, such as `content` for a page of
 * records, so a wrapper is taken off only where its whole shape fits.
 */
export function ownJsonOf(sent: unknown, limits: Limits): OwnJson {
  let json = sent;
  for (let count = 0; count < MAX_WRAPPERS && !hasCard(json); count++) {
    const inner = unwrapOnce(json, limits);
    if (!inner) break;
    if (inner.hasFailed) return inner;
    json = inner.json;
  }
  return { json };
}

function unwrapOnce(value: unknown, limits: Limits): OwnJson | undefined {
  if (typeof value === 'string') return jsonIn(value, limits);
  if (isBlocks(value) && value.length > 0) return fromBlocks(value, limits);
  return isRecord(value) ? (fromMcp(value, limits) ?? fromLangChain(value)) : undefined;
}

function jsonIn(text: string, limits: Limits): OwnJson | undefined {
  if (!/^\s*[[{"]/.test(text)) return undefined;
  try {
    return { json: parseJson(text, limits) };
  } catch (error) {
    if (error instanceof Problem && error.status === 400) return undefined;
    throw error;
  }
}

function isBlocks(value: unknown): value is Record<string, unknown>[] {
  const isBlock = (block: unknown): boolean =>
    isRecord(block) &&
    BLOCK_TYPES.test(String(block.type)) &&
    (String(block.type).endsWith('text')
      ? typeof block.text === 'string'
      : 'mimeType' in block || 'resource' in block || 'uri' in block);
  return Array.isArray(value) && value.every(isBlock);
}

/** Words beside one block of JSON are for the model. Several blocks of JSON are a list. */
function fromBlocks(blocks: Record<string, unknown>[], limits: Limits): OwnJson | undefined {
  const texts = textsOf(blocks);
  const values = texts.flatMap((text) => jsonIn(text, limits) ?? []).map(({ json }) => json);
  // A list of several plain texts may be an API's own, such as the paragraphs of an article.
  if (values.length === 0) return blocks.length === 1 && texts.length === 1 ? { json: texts[0] } : undefined;
  return { json: values.find(hasCard) ?? (values.length === 1 ? values[0] : values) };
}

function textsOf(blocks: Record<string, unknown>[]): string[] {
  return blocks
    .map((block) => block.text ?? (isRecord(block.resource) ? block.resource.text : undefined))
    .filter((text) => typeof text === 'string');
}

function fromMcp(result: Record<string, unknown>, limits: Limits): OwnJson | undefined {
  const { content, structuredContent = result.structured_content, isError = result.is_error } = result;
  const fits = (isBlocks(content) && (content.length > 0 || isError !== undefined)) || isRecord(structuredContent);
  if (!fits || !Object.keys(result).every((key) => MCP_KEYS.test(key))) return undefined;
  if (isError === true) return { json: null, hasFailed: true };
  const inText = isBlocks(content) ? fromBlocks(content, limits) : undefined;
  if (inText && (!isRecord(structuredContent) || hasCard(inText.json))) return inText;
  // Only `isError` tells several plain texts from an API's own `content`.
  if (!isRecord(structuredContent)) {
    return isError !== undefined && isBlocks(content) ? { json: textsOf(content).join('\n') } : undefined;
  }
  // A server may wrap a tool's JSON string as `{result}`.
  const { result: only, ...others } = structuredContent;
  const isWrappedText = typeof only === 'string' && Object.keys(others).length === 0;
  return (isWrappedText && jsonIn(only, limits)) || { json: structuredContent };
}

function fromLangChain(value: Record<string, unknown>): OwnJson | undefined {
  const message = toolMessageOf(value);
  return message && { json: message.content, hasFailed: message.status === 'error' };
}
