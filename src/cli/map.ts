import { cardKeyOf } from '../cards/card-key.ts';
import { pastLimit } from '../config/limits.ts';
import { parseJson } from '../fields/json.ts';
import { decodeText } from '../lib/json.ts';
import { Problem } from '../lib/problem.ts';
import { proposeMapping } from '../mapping/propose/index.ts';
import { standaloneRenderer } from '../render/render.ts';
import { ownJsonOf } from '../tool-formats/own-json.ts';
import { readArguments, UsageError } from './arguments.ts';
import { print, readInput } from './input-output.ts';
import { report } from './report.ts';

export async function mapCommand(args: string[]): Promise<void> {
  const { positionals } = readArguments({ args, allowPositionals: true });
  if (positionals.length > 1) throw new UsageError(`map takes one file, and was given ${positionals.length}.`);
  if (positionals.length === 0 && process.stdin.isTTY) throw new UsageError('Name a file, or pipe JSON into map.');

  const { limits } = standaloneRenderer();
  const bytes = await readInput(positionals[0] ?? '-');
  if (bytes.length > limits.maxResultBytes) throw pastLimit(limits, 'maxResultBytes', 'The JSON has too many bytes');
  const { json, hasFailed } = ownJsonOf(parseJson(decodeText(bytes), limits), limits);
  if (hasFailed) throw new Problem(422, 'The sample is a failed call, which is never mapped. Use one that succeeded.');
  if (cardKeyOf(json)) throw new Problem(422, 'The sample has its own client_side_data, so it needs no mapping.');

  const { mapping, notes } = proposeMapping(json);
  print(JSON.stringify(mapping, null, 2));
  for (const note of notes) report('note', note);
}
