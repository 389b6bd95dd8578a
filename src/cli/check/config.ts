import { z } from 'zod';
import type { Layouts } from '../../cards/registry.ts';
import { type Agent, agentSchema, agentsSharingByDefault, configSchema } from '../../config/agents.ts';
import type { Variables } from '../../config/environment.ts';
import { readJsonFile } from '../../config/json-file.ts';
import { entriesAt, namedMappings } from '../../config/named-mappings.ts';
import { isRecord } from '../../lib/json.ts';
import { describeIssues, issuesOf } from '../../lib/problem.ts';
import { rulesOf } from '../../mapping/tool-rules.ts';
import { likelyMistakes } from './agent.ts';
import type { Findings } from './findings.ts';
import { checkMapping } from './mapping.ts';
import { repeatedKeysIn } from './repeated-keys.ts';

export function checkConfig(file: string, variables: Variables, layouts: Layouts, findings: Findings): void {
  const { json: config, unset } = read(file, `${file}: `, variables, findings);
  if (config === undefined) return;
  const { error } = configSchema.safeParse(config);
  for (const issue of error ? issuesOf(error) : []) {
    // A value that lacks its variable has been reported, and cannot be judged.
    if (!unset.has(issue.path)) findings.errors.add(`${file}: ${describeIssues([issue])}`);
  }

  const agents = agentsWithSoundTools(config);
  for (const [name, agent] of agents) {
    for (const [toolName, tool] of Object.entries(agent.tools ?? {})) {
      if (!tool.builtin) findings.attempt(() => rulesOf(agent, toolName, tool), `${file}: agents.${name}.`);
    }
  }
  for (const [name, given] of entriesAt(config, 'agents')) {
    const agent = agents.get(name);
    for (const issue of agent && isRecord(given) ? likelyMistakes(agent, given) : [])
      findings.warnings.add(`${file}: agents.${name}.${describeIssues([issue])}`);
  }
  for (const name of agentsSharingByDefault(agents)) {
    const advice = 'It has "tools" and no "shareOutput", so any visitor can read their whole output.';
    findings.warnings.add(`${file}: agents.${name}: ${advice}`);
  }

  for (const mapping of namedMappings(config, file)) {
    const context = { layouts, findings, agent: agents.get(mapping.agent), file: mapping.file ?? file };
    if (!mapping.file) checkMapping(mapping.json, mapping.path, context);
    else if (!unset.has(z.core.toDotPath(mapping.path))) {
      const { json } = read(mapping.file, `${mapping.file} (${z.core.toDotPath(mapping.path)}): `, variables, findings);
      if (json !== undefined) checkMapping(json, [], context);
    }
  }
}

/** A file's JSON, unless it cannot be read, and the paths at which it uses a variable that is not set. */
function read(
  file: string,
  place: string,
  variables: Variables,
  findings: Findings,
): { json?: unknown; unset: Set<string> } {
  const unset = new Set<string>();
  try {
    const json = readJsonFile(file, variables, (message, at) => {
      const path = z.core.toDotPath(at);
      unset.add(path);
      findings.errors.add(`${file}: ${describeIssues([{ path, message }])}`);
    });
    for (const issue of repeatedKeysIn(file)) findings.warnings.add(`${file}: ${describeIssues([issue])}`);
    return { json, unset };
  } catch (error) {
    findings.errors.add(place + (error as Error).message);
    return { unset };
  }
}

/** Only the keys that bear on tools are read, so that a mistake in another hides none of theirs. */
function agentsWithSoundTools(config: unknown): Map<string, Agent> {
  const agents = new Map<string, Agent>();
  for (const [name, given] of entriesAt(config, 'agents')) {
    if (!isRecord(given)) continue;
    const { data } = agentSchema.safeParse({ tools: given.tools, cards: given.cards, shareOutput: given.shareOutput });
    if (data) agents.set(name, data);
  }
  return agents;
}
