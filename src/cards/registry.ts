import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join, resolve } from 'node:path';
import { z } from 'zod';
import type { MapSettings } from '../config/map-settings.ts';
import * as fields from '../fields/index.ts';
import { keyTreeOf } from '../fields/key-tree.ts';
import { normalizeKey } from '../fields/normalize.ts';
import { decodeText } from '../lib/json.ts';
import { parseLocated } from '../lib/json-syntax.ts';
import { parseOrRefuse } from '../lib/problem.ts';
import { SetupError } from '../lib/setup-error.ts';
import { type Catalog, createTranslator } from '../locales/translate.ts';
import { builtInStyle, compileCustomTemplate, compileTemplate, sharedStyle } from '../views/templates.ts';
import { examplesSchema, type Layout, type LayoutDefinition, phrasesSchema } from './layout.ts';

export interface Layouts {
  /** A map, so that a `toolType` can name neither a file nor a prototype's member. */
  byName: ReadonlyMap<string, Layout>;
  /** Draws an unknown `toolType`. */
  generic: Layout;
  /** The built-in generic view, which takes anything, for when another layout fails. */
  fallback: Layout;
  /** The built-in form, which draws an `answerSchema` even where a custom layout has taken its name. */
  form: Layout;
}

/** How custom layouts are loaded. */
export interface Loader {
  /** Returns a module's exports. */
  load(file: string): unknown;
  /** Told of a file that cannot be loaded. If it returns, loading goes on, and the layouts are good only for checking. */
  onMistake(error: SetupError): void;
  /** Told of a file that a layout can do without. */
  onIgnored(fault: string, folder: string): void;
}

export const MODULE_NAMES = ['layout.js', 'layout.mjs', 'layout.ts'];

const strictLoader: Loader = {
  load: createRequire(import.meta.url),
  onMistake(error) {
    throw error;
  },
  onIgnored: (fault) => process.emitWarning(`A layout's file is ignored: ${fault}`),
};

/** The built-in layouts, then those in `customFolder`, which may replace them. */
export function loadLayouts(
  customFolder?: string,
  { mapTiles, mapCredit }: MapSettings = {},
  loader: Partial<Loader> = {},
): Layouts {
  const map = { mapTiles, mapCredit };
  const builtIn = loadFolders(join(import.meta.dirname, '../layouts'), map, strictLoader);
  const custom = customFolder ? loadFolders(resolve(customFolder), map, { ...strictLoader, ...loader }, builtIn) : [];
  const byName = new Map([...builtIn, ...custom].map((layout) => [layout.name, layout]));
  const fallback = builtIn.find((layout) => layout.name === 'generic');
  const form = builtIn.find((layout) => layout.name === 'form');
  if (!fallback || !form) throw new Error('The generic layout or the form is missing.');
  // A page keeps one style sheet for each layout name, so a form that a custom layout has replaced needs another name.
  const ownForm = byName.get('form') === form ? form : { ...form, name: 'builtInForm' };
  return { byName, generic: byName.get('generic') ?? fallback, fallback, form: ownForm };
}

/** The layout that a `toolType` names, in whichever case it is written. */
export function findLayout({ byName }: Layouts, toolType: string): Layout | undefined {
  const exact = byName.get(toolType);
  if (exact) return exact;
  const spelling = normalizeKey(toolType);
  return [...byName.values()].findLast((layout) => normalizeKey(layout.name) === spelling);
}

/** `builtIns` is given when the folders are custom layouts, which inherit from them. */
function loadFolders(parent: string, map: MapSettings, loader: Loader, builtIns?: Layout[]): Layout[] {
  const folders = loading(parent, loader.onMistake, () => {
    if (existsSync(join(parent, 'template.eta'))) throw new Error('name the folder that holds this one');
    return readdirSync(parent)
      .filter((name) => !/^[._]|^node_modules$/.test(name))
      .map((name) => join(parent, name))
      .filter((path) => statSync(path).isDirectory());
  });
  return (folders ?? []).map((folder) => loadLayout(folder, map, loader, builtIns));
}

function loadLayout(folder: string, map: MapSettings, loader: Loader, builtIns: Layout[] | undefined): Layout {
  const { onMistake } = loader;
  const optional = <T>(names: string[], load: (file: string) => T, onFailure = onMistake): T | undefined => {
    const file = names.map((name) => join(folder, name)).find(existsSync);
    return file === undefined ? undefined : loading(file, onFailure, load);
  };
  const text = (file: string): string => decodeText(readFileSync(file));
  const json = <T>(name: string, schema: z.ZodType<T>, onFailure = onMistake): T | undefined =>
    optional([name], (file) => parseOrRefuse(schema, parseLocated(text(file))), onFailure);
  const name = basename(folder).replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
  const definition = optional(MODULE_NAMES, (file) => readDefinition(loader.load(file), map));
  const ignore = ({ cause }: SetupError): void => loader.onIgnored(String(cause), folder);
  // A custom layout may keep a file of this name for its own code, in any shape.
  const phrases: Catalog = json('phrases.json', phrasesSchema, builtIns ? ignore : onMistake) ?? {};
  const shared = loading(folder, onMistake, () => (definition?.sharedStyles ?? []).map((name) => sharedStyle(name)));
  const styleSheets = [...(shared ?? []), optional(['style.css'], builtIns ? text : builtInStyle) ?? ''];
  return {
    schema: z.unknown(),
    ...definition,
    name,
    folder,
    keys: definition?.schema && keyTreeOf(definition.schema, !builtIns),
    builtIn: !builtIns,
    findsActions: Boolean(builtIns && optional(['template.eta'], text)?.includes('partials.actions')),
    // Only built-in scripts are bundled. A replacement keeps the script, or a copied template's controls would be dead.
    script: (builtIns ? builtIns.find((layout) => layout.name === name) : definition)?.script,
    phrases,
    translator: createTranslator([...(builtIns ?? []).map((layout) => layout.phrases), phrases]),
    template:
      loading(join(folder, 'template.eta'), onMistake, builtIns ? compileCustomTemplate : compileTemplate) ??
      (() => ''),
    styleSheets,
    style: styleSheets.join('\n'),
    examples: json('examples.json', examplesSchema) ?? [],
  };
}

/** A mounted folder can import nothing of ours, so it may export a function, which is handed what it needs. */
function readDefinition(exports: unknown, map: MapSettings): Partial<LayoutDefinition> {
  const loaded = Object(exports);
  const exported = loaded[Symbol.toStringTag] === 'Module' ? loaded.default : exports;
  const definition = typeof exported === 'function' ? exported({ z, fields, map }) : exported;
  const { schema = z.unknown(), view = Object } = definition ?? { schema: null };
  if (typeof schema?.safeParse !== 'function' || typeof view !== 'function' || definition instanceof Promise) {
    throw new Error('its default export must be, or return, an object with a zod "schema", a "view" function or both');
  }
  const answer = definition.answer?.schema;
  if (definition.answer && typeof answer !== 'function' && typeof answer?.safeParse !== 'function') {
    throw new Error('its "answer" needs a "schema": a zod schema, or a function that returns one');
  }
  return { ...definition, schema: schema instanceof z.ZodType ? z.compile(schema) : schema };
}

function loading<T>(path: string, onFailure: Loader['onMistake'], load: (path: string) => T): T | undefined {
  try {
    return load(path);
  } catch (error) {
    // eta follows its cause with the whole compiled template.
    const [cause] = String((error as Error).message).split(/\n=+\n/, 1);
    const fault = `${path}: ${cause?.replace(/\s+/g, ' ')}`;
    onFailure(new SetupError(`A layout cannot be loaded: ${fault}`, { cause: fault }));
    return undefined;
  }
}
