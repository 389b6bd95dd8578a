import { type ParseArgsConfig, parseArgs } from 'node:util';

/** A mistake in how the command was called, rather than in the response that it was given. */
export class UsageError extends Error {}

export function readArguments<Config extends ParseArgsConfig>(config: Config): ReturnType<typeof parseArgs<Config>> {
  try {
    return parseArgs(config);
  } catch (error) {
    // Node's further sentences are about arguments that start with a dash, which is seldom what went wrong.
    const [cause] = (error as Error).message.split(/\.\s/);
    throw new UsageError(`${cause}. See cuecard --help.`);
  }
}
