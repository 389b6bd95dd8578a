import { randomUUID } from 'node:crypto';

/**
 * What the scripted models do next, given their prompt as lines such as `user: Hello`. A visitor names a tool and its
 * arguments, and the model calls it. Otherwise the model repeats what it has just heard. Each prompt goes to the test.
 */
export function nextStep(prompt: string[]) {
  process.send({ prompt });
  const last = prompt.at(-1);
  const [, name, args] = last.match(/^user: (\w+) (\{.*\})$/) ?? [];
  if (name) return { call: { id: `call_${randomUUID()}`, name, args } };
  return { text: last.includes('client_side_data') ? 'Here you are.' : `Heard ${last.replaceAll('"', '')}` };
}
