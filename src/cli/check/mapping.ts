import { z } from 'zod';
import { envelopeKeys, unknownToolType } from '../../cards/envelope.ts';
import { findLayout, type Layouts } from '../../cards/registry.ts';
import type { Agent } from '../../config/agents.ts';
import { matchKeys } from '../../fields/keys.ts';
import { normalizeKey } from '../../fields/normalize.ts';
import { isRecord } from '../../lib/json.ts';
import { describeIssues } from '../../lib/problem.ts';
import { parseMapping } from '../../mapping/mapping.ts';
import { parseTemplate } from '../../mapping/template.ts';
import type { Findings } from './findings.ts';

interface Context {
  file: string;
  /** Absent where its tools have mistakes. */
  agent: Agent | undefined;
  layouts: Layouts;
  findings: Findings;
}

export function checkMapping(json: unknown, path: PropertyKey[], context: Context): void {
  if (Array.isArray(json)) for (const [index, each] of json.entries()) checkOne(each, [...path, index], context);
  else checkOne(json, path, context);
}

function checkOne(json: unknown, root: PropertyKey[], context: Context): void {
  const { findings, file } = context;
  findings.attempt(() => parseMapping(Array.isArray(json) ? null : json, root), `${file}: `);

  for (const issue of matchKeys(envelopeKeys, json, root).suggestions)
    findings.warnings.add(`${file}: ${describeIssues([issue])}`);

  // The parser stops at its first mistake, so each key and value is also given to it alone.
  const visit = (value: unknown, path: PropertyKey[]): void => {
    const parse = (piece: unknown): unknown => findings.attempt(() => parseTemplate(piece, path), `${file}: `);
    if (Array.isArray(value)) for (const [index, item] of value.entries()) visit(item, [...path, index]);
    else if (isRecord(value)) {
      // A button's `value` is the tool's own data, whatever its keys.
      if (!path.slice(root.length).includes('value')) warnOfNames(value, path, context);
      for (const [key, child] of Object.entries(value)) {
        const isBare = key === '$each' || key === '$if';
        parse({ [key]: isBare ? child : null });
        if (!isBare) visit(child, [...path, key]);
      }
    } else parse(value);
  };
  visit(json, root);
}

/** Warns of a layout or a button's tool that is named in plain text, and will not be found. */
function warnOfNames(object: Record<string, unknown>, path: PropertyKey[], context: Context): void {
  const { file, agent, layouts, findings } = context;
  const fields = new Map(Object.entries(object).map(([key, value]) => [normalizeKey(key), value]));
  const [toolType, tool] = ['tooltype', 'tool'].map((key) => {
    const value = fields.get(key);
    return typeof value === 'string' && !value.includes('{{') ? value : undefined;
  });
  if (toolType && !fields.has('answerschema') && !findLayout(layouts, toolType)) {
    findings.warnings.add(`${file}: ${describeIssues([unknownToolType(toolType, path, layouts)])}`);
  }
  if (!tool || !agent || !fields.has('label')) return;
  const found = agent.tools && Object.hasOwn(agent.tools, tool) ? agent.tools[tool] : undefined;
  if (found && !found.builtin && found.fromCards) return;
  const cause = found ? 'lacks "fromCards": true' : 'is not among the agent\'s "tools"';
  findings.warnings.add(`${file}: ${z.core.toDotPath([...path, 'tool'])}: The button is left out: "${tool}" ${cause}.`);
}
