import { z } from 'zod';
import { isRecord } from '../lib/json.ts';
import { describeIssues, issuesOf, Problem } from '../lib/problem.ts';
import type { Card } from './card.ts';
import type { AnswerDefinition, ViewContext } from './layout.ts';
import { issuesOfUnsent, separateUnsent, type UnsentFields } from './unsent-fields.ts';

/** What a visitor did with a card, before it is checked. */
export const answerInputSchema = z.object({
  action: z.enum(['submit', 'cancel'], 'must be "submit" or "cancel"').default('submit'),
  value: z.unknown().optional(),
});

export type AnswerInput = z.output<typeof answerInputSchema> & { unsent?: UnsentFields };

export const answerSchema = z.object({
  id: z.string(),
  call: z.string(),
  tool: z.string(),
  action: z.enum(['submit', 'cancel', 'press']),
  value: z.unknown(),
  text: z.string(),
  question: z.string().optional(),
  source: z.enum(['widget', 'api']),
  name: z.string().optional().describe('For a press: its action\'s "name", "tool" or "page".'),
  variant: z.unknown().optional().describe('For a press: the value of the variant that was picked.'),
  handled: z.literal(true).optional().describe('The press has called its tool or its page. Do not do its work again.'),
  outcome: z
    .object({
      status: z.enum(['done', 'failed']),
      unknown: z.literal(true).optional().describe('No reply came, so it may have taken effect.'),
      reply: z.unknown().optional(),
    })
    .optional(),
});

export type Answer = z.output<typeof answerSchema>;

/** Checks an input against what its card offered, and says it in the visitor's language. */
export function checkAnswer(
  card: Card,
  input: AnswerInput,
  context: ViewContext,
): Pick<Answer, 'action' | 'value' | 'text'> {
  const { schema, describe } = definitionOf(card);
  if (input.action === 'cancel') return { action: 'cancel', value: null, text: context.t('cancelled') };
  const parsed = (typeof schema === 'function' ? schema(card.data, context) : schema).safeParse(input.value);
  const unsent = issuesOfUnsent(input.unsent, context);
  if (unsent.length > 0) {
    // The schema took those fields for empty, so what it says of them would mislead.
    const paths = new Set(unsent.map(({ path }) => path));
    const others = parsed.error ? issuesOf(parsed.error, ['value']).filter(({ path }) => !paths.has(path)) : [];
    throw new Problem(422, describeIssues(unsent.slice(0, 3)), [...unsent, ...others]);
  }
  if (!parsed.success)
    throw new Problem(422, describeIssues(issuesOf(parsed.error).slice(0, 3)), issuesOf(parsed.error, ['value']));
  const value = parsed.data ?? null;
  return {
    action: 'submit',
    value,
    text: describe?.(value, card.data, context, input.value) || toPlainText(value) || context.t('answered'),
  };
}

/** A posted form as an answer's input. Unless the layout says otherwise, its value is the field `value`, or all `value.NAME`s. */
export function answerInputOfForm(card: Card, posted: URLSearchParams): AnswerInput {
  const { form, unsent } = separateUnsent(posted);
  const { fromForm } = definitionOf(card);
  const action = form.get('answer') === 'cancel' ? 'cancel' : 'submit';
  if (fromForm) return { action, unsent, value: fromForm(form, card.data) };
  const named = [...form].flatMap(([name, value]) =>
    name.startsWith('value.') ? [[name.slice('value.'.length), value]] : [],
  );
  return { action, unsent, value: named.length > 0 ? Object.fromEntries(named) : (form.get('value') ?? undefined) };
}

function definitionOf({ layout }: Card): AnswerDefinition {
  if (!layout.answer) throw new Problem(409, 'This card takes no answer.');
  return layout.answer;
}

function toPlainText(value: unknown): string {
  if (Array.isArray(value)) return value.map(toPlainText).join(', ');
  if (!isRecord(value)) return String(value ?? '');
  return Object.entries(value)
    .map(([name, part]) => `${name}: ${toPlainText(part)}`)
    .join('\n');
}
