import { ROOT } from '../cards/card-key.ts';
import type { Agent } from '../config/agents.ts';
import type { CallEntry } from '../conversation/transcript.ts';
import { isRecord } from '../lib/json.ts';

interface Verdict {
  tone: 'plain' | 'warn' | 'bad';
  title: string;
  detail: string;
}

const verdict = (tone: Verdict['tone'], title: string, detail: string): Verdict => ({ tone, title, detail });

/** Why a call shows no card, and what would mend it. */
export function whyNoCard(call: CallEntry, agent: Agent | undefined): Verdict {
  if (call.noCard === 'withdrawn') {
    return verdict('plain', 'it was withdrawn', 'Its turn was tried again, or ended with no result for this call.');
  }
  if (call.noCard === 'replaced') {
    return verdict('plain', 'it was replaced', 'A later card has the same metadata.key, so this one left the page.');
  }
  if (call.noCard === 'pending') return verdict('plain', 'it is still running', 'Its result has not arrived yet.');
  if (call.noCard === 'interrupted') return verdict('bad', 'it was interrupted', 'It began, and no result arrived.');
  if (call.noCard === 'error') {
    const status = call.stored.record.details?.errorStatus;
    const answered = status ? `The tool answered with the status ${status}. ` : '';
    return verdict('bad', 'the call failed', `${answered}A failed call is never mapped or drawn.`);
  }
  if (call.stored.record.followUpFailed) {
    return verdict(
      'bad',
      'its second call failed',
      'The tool of its "then" gave no response to draw. The log has its status.',
    );
  }
  if (call.stored.record.refused) {
    const what = call.stored.record.mapped ? 'what its mapping made was refused' : 'it was refused';
    return verdict('bad', what, 'The visitor got a notice in its place.');
  }
  if (call.noCard === 'mapping') {
    // A warning on the mapping as a whole, and not on one of its expressions, means that it was never run.
    return call.warnings.some(({ path }) => path === 'mapping')
      ? verdict('bad', 'the response was not mapped', 'The warning says why.')
      : verdict('warn', 'no $if held', whatMissed(agent?.cards?.[call.tool]));
  }
  return whyNotInOutput(call, agent);
}

/** The mapping is today's, which may have changed since the call. */
function whatMissed(mapping: unknown): string {
  const conditions = [mapping].flat().flatMap((each) => (isRecord(each) && each.$if ? `"${each.$if}"` : []));
  const now = conditions.length > 0 ? ` The config now has ${conditions.join(', ')}.` : '';
  return `Each $if of the tool’s mapping was false, null or empty for this output.${now}`;
}

function whyNotInOutput({ tool, warnings, outputJson }: CallEntry, agent: Agent | undefined): Verdict {
  if (warnings.some(({ path }) => path !== 'tool')) {
    if (/^\s*"/.test(outputJson ?? '')) return verdict('bad', 'its output is text', 'A card must be a JSON object.');
    return verdict(
      'bad',
      'a key is mistyped or misplaced',
      `The output seems meant as a card, but it has no usable ${ROOT}.`,
    );
  }
  const mapped = Object.keys(agent?.cards ?? {});
  if (mapped.includes(tool)) {
    return verdict('warn', `no ${ROOT} and no mapping`, 'The tool has a mapping now, but had none when this arrived.');
  }
  const others = mapped.length > 0 ? `, only for ${mapped.map((name) => `"${name}"`).join(', ')}` : '';
  const detail = agent
    ? `The agent has no mapping for "${tool}"${others}.`
    : 'Mappings belong to an agent in the config, and this conversation has none.';
  return verdict('warn', `no ${ROOT} and no mapping`, detail);
}
