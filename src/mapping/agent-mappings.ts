import type { Agent, Agents } from '../config/agents.ts';
import { Problem } from '../lib/problem.ts';
import { SetupError } from '../lib/setup-error.ts';
import { type Mapping, parseMapping } from './mapping.ts';
import { rulesOf } from './tool-rules.ts';

const parsed = new WeakMap<Agent, Map<string, Mapping>>();

export function mappingOf(agent: Agent | undefined, tool: string | undefined): Mapping | undefined {
  return agent?.cards && tool !== undefined ? mappingsOf(agent).get(tool) : undefined;
}

/** Parses every mapping and every tool's templates, so that a mistake in one stops the start. */
export function checkMappings(agents: Agents): void {
  for (const [name, agent] of agents) {
    try {
      mappingsOf(agent);
      for (const [name, tool] of Object.entries(agent.tools ?? {})) if (!tool.builtin) rulesOf(agent, name, tool);
    } catch (error) {
      throw error instanceof Problem ? new SetupError(`CUECARD_CONFIG: agents.${name}.${error.message}`) : error;
    }
  }
}

function mappingsOf(agent: Agent): Map<string, Mapping> {
  const mappings =
    parsed.get(agent) ??
    new Map(Object.entries(agent.cards ?? {}).map(([tool, json]) => [tool, parseMapping(json, ['cards', tool])]));
  parsed.set(agent, mappings);
  return mappings;
}
