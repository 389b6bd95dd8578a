import { join } from 'node:path';
import { compileTemplate, type Template } from '../views/templates.ts';
import { choices } from './switches.ts';

const load = (name: string): Template => compileTemplate(join(import.meta.dirname, 'views', `${name}.eta`));

const parts = Object.fromEntries(['head', 'masthead', 'switches'].map((name) => [name, load(name)]));

/** A template of the demo, which may use `it.parts` and `it.choices`. */
export function demoView(name: string): Template {
  const template = load(name);
  return (data) => template({ ...data, parts, choices });
}
