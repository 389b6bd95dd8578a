import type { Logger } from 'pino';
import type { Limits } from '../config/limits.ts';
import { Run, type RunOptions } from '../mapping/run.ts';
import type { Template, TemplateExpression } from '../mapping/template.ts';
import { notCalled } from './arguments.ts';
import { longNumbersIn, type Source, withLongNumbers } from './exact-json.ts';

/** What the templates of a call run with. Each function here throws a 413 `Problem` if one does too much. */
export interface TemplateContext extends Pick<RunOptions, 'settings'> {
  agent: string;
  limits: Limits;
  log: Logger;
}

type Variables = Record<string, Source>;

/** A missing value is left out, since to many APIs a `null` means "erase this". */
export function fillArguments(context: TemplateContext, template: Template, root: Source, input: Source): unknown {
  const { filled, run } = fill(context, template, root, { input }, undefined);
  // Left out, a quantity that was sent as "two" would become the API's default.
  const [unread] = run.unreadNumbers;
  if (unread) throw notCalled(`{{ ${unread.source} }} was given a value that is no number. Write it as 2 or 1.5.`);
  return filled;
}

export function fillReply(context: TemplateContext, template: Template, root: Source, variables: Variables): unknown {
  return fill(context, template, root, variables, null).filled;
}

export function holds(context: TemplateContext, condition: TemplateExpression, root: Source, input: Source): boolean {
  const { settings, limits } = context;
  const run = new Run(root.value, { settings, limits, variables: { input: input.value } });
  const result = run.holds(condition);
  logWarnings(context, run);
  return result;
}

function fill(
  context: TemplateContext,
  template: Template,
  root: Source,
  sources: Variables,
  missing: null | undefined,
): { filled: unknown; run: Run } {
  const numbers = longNumbersIn([root, ...Object.values(sources)]);
  const finishValue = (value: unknown, { expression }: TemplateExpression): unknown => {
    const wantsText = expression.type === 'Function' && expression.name === 'to_string';
    return (wantsText ? value : withLongNumbers(value, numbers)) ?? missing;
  };
  const variables = Object.fromEntries(Object.entries(sources).map(([name, { value }]) => [name, value]));
  const run = new Run(root.value, { settings: context.settings, limits: context.limits, variables, finishValue });
  const filled = run.fill(template);
  logWarnings(context, run);
  return { filled: filled ?? {}, run };
}

/** A warning's message may quote a value, so only its place is logged. */
function logWarnings({ log, agent }: TemplateContext, { warnings }: Run): void {
  if (warnings.length === 0) return;
  log.warn({ agent, paths: warnings.map(({ path }) => path) }, "An expression in a tool's template gave no value");
}
