import { join } from 'node:path';
import type { Context } from 'hono';
import { stackViewSchema } from '../cards/controls.ts';
import { publicBase, type Trust } from '../http/core/forwarded.ts';
import { isFromOwnPage, readForm } from '../http/core/page-form.ts';
import { type Access, defineRoute, type Env, type Route } from '../http/core/route.ts';
import { Problem } from '../lib/problem.ts';
import { runInSlices } from '../lib/steps.ts';
import type { Renderer } from '../render/render.ts';
import { compileTemplate, type Template } from '../views/templates.ts';
import { type CallContext, readCallContext } from './call-context.ts';
import { causesOf } from './findings.ts';
import { configPiece, type Preview, preview } from './preview.ts';

const load = (name: string): Template => compileTemplate(join(import.meta.dirname, 'views', `${name}.eta`));
const page = load('editor');
const update = load('update');
const parts = Object.fromEntries(['code', 'findings', 'notes'].map((name) => [name, load(name)]));

const UNNAMED_TOOL = 'your_tool';

/** What the editor opens with. Responses and mappings are JSON text. */
interface EditorContent {
  /** The HTML above the editor. */
  masthead: string;
  response: string;
  /** Without one, one is proposed. */
  mapping?: string;
  tool?: string;
  /** Set for a call of a real conversation. The browser then keeps none of the work either. */
  call?: CallContext;
  examples?: { name: string; response: string }[];
}

export interface EditorMount {
  /** Of the page, which also posts there. It may have parameters. */
  path: string;
  access: Access;
  /** `base` is the server's public URL, ending in a slash. */
  open(c: Context<Env>, base: string): EditorContent | Promise<EditorContent>;
}

/** The mapping editor. It stores nothing: each post holds all of the work. */
export function editorRoutes(deps: Renderer & { trust: Trust }, { path, access, open }: EditorMount): Route[] {
  return [
    defineRoute({
      method: 'get',
      path,
      summary: 'The mapping editor',
      access,
      responses: { 200: { description: 'A response, its mapping and its card', type: 'text/html' } },
      async handle({ c }) {
        const base = publicBase(c, deps.trust);
        const opening = await open(c, base);
        const shown = await runInSlices(preview(deps, opening));
        c.header('Cache-Control', 'no-store');
        return c.html(page({ ...opening, ...viewOf(shown, opening.tool), base, unnamed: UNNAMED_TOOL }));
      },
    }),

    defineRoute({
      method: 'post',
      path,
      summary: 'Draw a response through a mapping for the editor, storing nothing',
      access,
      body: {
        description: '`response`, `mapping` or `propose`, `tool`, `call`, and the `view` of the card',
        type: 'multipart/form-data',
      },
      responses: { 200: { description: 'The card, its warnings and the config', type: 'text/html' } },
      async handle({ c }) {
        if (!isFromOwnPage(c)) throw new Problem(403, "Only the editor's page may post here.");
        try {
          const { response = '', mapping = '', propose, tool, view, call } = await readForm(c, deps.limits);
          const work = {
            response,
            mapping: propose ? undefined : mapping,
            call: call ? readCallContext(call, deps.limits) : undefined,
            view: stackViewSchema.parse(Object.fromEntries(new URLSearchParams(view))),
          };
          return c.html(update(viewOf(await runInSlices(preview(deps, work)), tool)));
        } catch (error) {
          if (!(error instanceof Problem)) throw error;
          return c.html(update(viewOf({ outcome: 'unreadable', findings: causesOf(error) })), error.status);
        }
      },
    }),
  ];
}

function viewOf(shown: Preview, tool = ''): object {
  return { ...shown, parts, config: shown.usable && configPiece(tool.trim() || UNNAMED_TOOL, shown.usable) };
}
