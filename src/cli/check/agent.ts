import { type Agent, agentSchema } from '../../config/agents.ts';
import { mistakeInParts } from '../../config/url-parts.ts';
import { isNearMiss } from '../../fields/likely-key.ts';
import { isoPlacesOf } from '../../fields/minor-units.ts';
import type { Issue } from '../../lib/problem.ts';

/** What an agent's config allows, and is more likely a mistake. `given` is that config as it is written. */
export function likelyMistakes(
  { tools = {}, cards = {}, shareOutput }: Agent,
  given: Record<string, unknown>,
): Issue[] {
  const issues: Issue[] = [];
  const currency = agentSchema.shape.currency.safeParse(given.currency).data;
  if (currency && isoPlacesOf(currency) === undefined) {
    issues.push({
      path: 'currency',
      message: `"${currency}" is not in ISO 4217, so minor units of it cannot be read.`,
    });
  }
  for (const [name, tool] of Object.entries(tools)) {
    // A tool that takes no arguments may have braces in its query, and they are sent as they are.
    const message = !tool.builtin && mistakeInParts(tool.url.replace(/\?.*/s, ''), true);
    if (message) issues.push({ path: `tools.${name}.url`, message });
  }
  // A tool whose results are posted is not among `tools`, so only a name that is near one of those is suspect.
  const named = { cards: Object.keys(cards), shareOutput: Array.isArray(shareOutput) ? shareOutput : [] };
  for (const [path, names] of Object.entries(named)) {
    for (const name of names.filter((each) => !Object.hasOwn(tools, each))) {
      const meant = Object.keys(tools).find((tool) => !names.includes(tool) && isNearMiss(name, tool));
      if (meant) issues.push({ path, message: `"${name}" is not among the agent's "tools". Did you mean "${meant}"?` });
    }
  }
  return issues;
}
