import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { exampleText } from './examples.ts';

/** A command that posts the showcase product grid. `base` ends in a slash. */
export function curlLine(base: string, conversation: string, key: string): string {
  const url = `${base}v1/conversations/${conversation}/results`;
  return `curl ${quote(url)} -H "Authorization: Bearer ${key}" --data-raw ${quote(showcase(base))}`;
}

/** A command for a page to show. It needs no key, which a page must not reveal and a new terminal does not have. */
export function keylessCurlLine(base: string, body: string): string {
  // With -d, a body that starts with @ would name a file to send.
  return `curl ${quote(`${base}demo/curl`)} --data-raw ${quote(body)}`;
}

function showcase(base: string): string {
  const examples = readFileSync(join(import.meta.dirname, '../layouts/product-list/examples.json'), 'utf8');
  return exampleText(JSON.parse(examples)[0].response, base);
}

function quote(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}
