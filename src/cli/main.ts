import { version } from '../config/package.ts';
import { describeIssues, Problem } from '../lib/problem.ts';
import { SetupError } from '../lib/setup-error.ts';
import { UsageError } from './arguments.ts';
import { checkCommand } from './check/command.ts';
import { mapCommand } from './map.ts';
import { renderCommand } from './render.ts';
import { report } from './report.ts';
import { serveCommand } from './serve.ts';

const HELP = `Usage: cuecard <command> [options]

cuecard serve            Run the server. CUECARD_* variables configure it.
  --port NUMBER          Default: PORT, or 3000
  --host ADDRESS         Default: HOST, or 127.0.0.1
  --demo                 Serve a demo page at /
  --watch                Read the config, mappings and layouts again when they change

cuecard check            Report the mistakes in the variables, config, mappings and layouts. Exits with 1 if there are any.

cuecard render [FILE|-]  Print a tool's JSON response as HTML. Reads standard input by default.
  --map MAPPING          Draw it through the mapping in this file
  --page                 A whole page with its styles, instead of a fragment
  --locale TAG           Default: en-US
  --time-zone ZONE       Default: UTC
  --currency CODE        For prices that name none
  --base-url URL         For relative links and images

cuecard map [FILE|-]     Print the first draft of a mapping for a sample response, and notes on standard error.

  -h, --help             Print this help
  -v, --version          Print the version

render prints warnings on standard error. It exits with 1 if the response is refused, and 2 on misuse.`;

export async function main(args: string[]): Promise<void> {
  try {
    await runCommand(args);
  } catch (error) {
    if (error instanceof Problem) {
      const causes = error.errors.length > 0 ? error.errors : [{ path: '', message: error.message }];
      for (const cause of causes) report('error', describeIssues([cause]));
      process.exitCode = 1;
    } else if (error instanceof UsageError || error instanceof SetupError) {
      report('cuecard', error.message);
      process.exitCode = 2;
    } else {
      throw error;
    }
  }
}

async function runCommand(args: string[]): Promise<void> {
  const [command, ...rest] = args;
  if (command === 'help' || args.includes('--help') || args.includes('-h')) return console.log(HELP);
  if (args.includes('--version') || args.includes('-v')) return console.log(version);
  if (command === 'serve') return serveCommand(rest);
  if (command === 'check') return checkCommand(rest);
  if (command === 'render') return renderCommand(rest);
  if (command === 'map') return mapCommand(rest);
  const cause = command === undefined ? 'Name a command' : `"${command}" is not a command`;
  throw new UsageError(`${cause}: use serve, check, render or map. See cuecard --help.`);
}
