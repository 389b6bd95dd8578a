import { readdirSync, readFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import escapeHtml from 'escape-html';
import { Eta } from 'eta';
import { joinLines } from './whitespace.ts';

export type Template = (data: object) => string;

// eta's own escaping is slower, and prints an absent value as "undefined".
const escapeFunction = (value: unknown): string => escapeHtml(String(value ?? ''));

/** What escaping adds for each ASCII character. */
const GROWTH = Array.from({ length: 128 }, (_, code) => escapeHtml(String.fromCharCode(code)).length - 1);

/** How long a template would print `text`, at far less cost than printing it. */
export function escapedLength(text: string): number {
  let length = text.length;
  for (let index = 0; index < text.length; index++) length += GROWTH[text.charCodeAt(index)] ?? 0;
  return length;
}

const builtInEta = new Eta({ escapeFunction, autoTrim: false, plugins: [{ processTemplate: joinLines }] });
const customEta = new Eta({ escapeFunction, rmWhitespace: true });

/** A built-in template, whose line breaks and indentation are left out of its output. */
export function compileTemplate(file: string): Template {
  return compile(builtInEta, file);
}

/** A custom layout's template, whose author may count on a line break to part two words or elements. */
export function compileCustomTemplate(file: string): Template {
  return compile(customEta, file);
}

function compile(eta: Eta, file: string): Template {
  const compiled = eta.compile(readFileSync(file, 'utf8'));
  return (data) => compiled.call(eta, data);
}

/** A template in this folder. */
export function view(name: string): Template {
  return compileTemplate(join(import.meta.dirname, `${name}.eta`));
}

/** A style sheet in this folder. */
export function sharedStyle(name: string): string {
  return builtInStyle(join(import.meta.dirname, `${name}.css`));
}

/** Styles travel on each page's stream, so ours leave their comments and indentation behind. */
export function builtInStyle(file: string): string {
  return readFileSync(file, 'utf8').replace(/\/\*.*?\*\/\s*|^\s+/gms, '');
}

/** `it.partials.empty({...})` in a template. eta's own `include` copies all of its data on each call. */
export const partials: Record<string, Template> = loadFolder('partials', compileTemplate);

/** `it.icons.mail` in a template. Inline, because a site's CSP may forbid `data:` images. */
export const icons: Record<string, string> = loadFolder('icons', (file) => readFileSync(file, 'utf8').trim());

function loadFolder<T>(name: string, load: (file: string) => T): Record<string, T> {
  const folder = join(import.meta.dirname, name);
  return Object.fromEntries(readdirSync(folder).map((file) => [parse(file).name, load(join(folder, file))]));
}
