import { z } from 'zod';
import { isNearMiss } from '../fields/likely-key.ts';
import { normalizeKey } from '../fields/normalize.ts';
import { isRecord } from '../lib/json.ts';
import { parseLocated } from '../lib/json-syntax.ts';
import type { Issue } from '../lib/problem.ts';

export const ROOT = 'client_side_data';
const SPELLING = normalizeKey(ROOT);
const SEARCHED_LEVELS = 3;

/** The key of a response that holds its card, in whichever case it is written. */
export function cardKeyOf(response: unknown): string | undefined {
  if (!isRecord(response)) return undefined;
  if (response[ROOT] != null) return ROOT;
  return Object.keys(response).find((key) => response[key] != null && normalizeKey(key) === SPELLING);
}

/** A response with no card is no error, but these shapes were surely meant to draw one. */
export function misplacedWarnings(response: unknown): Issue[] {
  const warn = (cause: string, path: PropertyKey[] = [ROOT]): Issue[] => [
    { path: z.core.toDotPath(path), message: `Nothing is drawn: ${cause}.` },
  ];
  if (typeof response === 'string') return /client[_-]?side[_-]?data/i.test(response) ? warn(whyText(response)) : [];
  const nested = findNested(response, SEARCHED_LEVELS);
  if (nested) {
    const cause = Array.isArray(response)
      ? 'the response must be one object, not a list'
      : `"${ROOT}" belongs at the top`;
    return warn(cause, nested);
  }
  if (!isRecord(response)) return [];
  const keys = Object.keys(response).filter((key) => response[key] != null);
  if (keys.some(isToolType)) return warn(`"toolType" and "uiData" belong inside "${ROOT}"`);
  const meant = keys.find((key) => isNearMiss(key, ROOT) || looksLikeCard(response[key]));
  return meant === undefined ? [] : warn(`the key is spelled "${ROOT}"`, [meant]);
}

function isToolType(key: string): boolean {
  return normalizeKey(key) === 'tooltype';
}

function looksLikeCard(value: unknown): boolean {
  const keys = isRecord(value) ? Object.keys(value) : [];
  return keys.some(isToolType) && keys.some((key) => normalizeKey(key) === 'uidata');
}

function whyText(text: string): string {
  try {
    parseLocated(text);
    return 'the response was JSON-encoded twice';
  } catch (error) {
    return `the response is text that cannot be read as JSON: ${(error as Error).message}`;
  }
}

function findNested(value: unknown, levels: number): PropertyKey[] | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  const key = cardKeyOf(value);
  if (key !== undefined) return [key];
  if (levels === 0) return undefined;
  for (const [place, child] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    const path = findNested(child, levels - 1);
    if (path) return [place, ...path];
  }
  return undefined;
}
