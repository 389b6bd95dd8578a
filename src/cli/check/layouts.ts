import { join, sep } from 'node:path';
import { Controls } from '../../cards/controls.ts';
import { drawCard } from '../../cards/draw.ts';
import { readCard } from '../../cards/read.ts';
import { type Layouts, loadLayouts } from '../../cards/registry.ts';
import type { Settings } from '../../config/environment.ts';
import type { Limits } from '../../config/limits.ts';
import { parseJson } from '../../fields/json.ts';
import { describeIssues, Problem } from '../../lib/problem.ts';
import type { Findings } from './findings.ts';

/** Stands in for a conversation's, so that an example may have relative links. */
const BASE_URL = 'https://example.com/';

export function checkLayouts(folder: string | undefined, settings: Settings, findings: Findings): Layouts {
  const faults: string[] = [];
  const layouts = loadLayouts(folder, settings, {
    onMistake: ({ cause }) => faults.push(String(cause)),
    onIgnored: (fault) => findings.warnings.add(`${fault} (the file is ignored)`),
  });
  for (const fault of faults) findings.errors.add(fault);
  for (const { builtIn, folder, examples } of layouts.byName.values()) {
    if (builtIn || faults.some((fault) => fault.startsWith(folder + sep))) continue;
    for (const { name, response } of examples) {
      checkExample(response, `${join(folder, 'examples.json')}: "${name}": `, layouts, settings, findings);
    }
  }
  return layouts;
}

function checkExample(response: object, place: string, layouts: Layouts, limits: Limits, findings: Findings): void {
  try {
    const sent = parseJson(JSON.stringify(response), limits);
    const { card, warnings } = readCard(sent, layouts, { limits, baseUrl: BASE_URL });
    for (const warning of warnings) findings.warnings.add(place + describeIssues([warning]));
    if (!card) return void findings.warnings.add(`${place}Nothing is drawn: it has no client_side_data.`);
    // The widget draws a card with controls, and `render` without.
    for (const controls of [new Controls(BASE_URL, true), undefined]) drawCard(card, { id: 'example', controls });
  } catch (error) {
    const issues = error instanceof Problem ? error.errors : [];
    for (const issue of issues) findings.errors.add(place + describeIssues([issue]));
    if (issues.length === 0) findings.errors.add(`${place}It cannot be drawn: ${error}`);
  }
}
