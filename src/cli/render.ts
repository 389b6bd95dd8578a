import { createReadStream } from 'node:fs';
import { getSystemErrorMessage } from 'node:util';
import { type RenderOptions, render, standaloneRenderer, stylesheet } from '../cards/render.ts';
import { displaySettings } from '../config/conversation-settings.ts';
import { describeIssues, issuesOf } from '../lib/problem.ts';
import { readUpTo } from '../lib/streams.ts';
import { view } from '../views/templates.ts';
import { readArguments, UsageError } from './arguments.ts';
import { report } from './report.ts';

export async function renderCommand(args: string[]): Promise<void> {
  const { values, positionals } = readArguments({
    args,
    allowPositionals: true,
    options: {
      page: { type: 'boolean' },
      locale: { type: 'string' },
      'time-zone': { type: 'string' },
      currency: { type: 'string' },
      'base-url': { type: 'string' },
    },
  });
  if (positionals.length > 1) throw new UsageError(`render takes one file, and was given ${positionals.length}.`);
  if (positionals.length === 0 && process.stdin.isTTY) throw new UsageError('Name a file, or pipe JSON into render.');
  const { locale, currency } = values;
  const options = checkOptions({ locale, currency, timeZone: values['time-zone'], baseUrl: values['base-url'] });

  const { html, warnings } = render(await readInput(positionals[0] ?? '-'), options);

  for (const warning of warnings) report('warning', describeIssues([warning]));
  if (!html && warnings.length === 0) report('warning', 'client_side_data: Nothing is drawn: the response has none.');
  const output = values.page ? view('page')({ html, styles: stylesheet() }) : html;
  if (output) print(output);
}

function checkOptions(options: RenderOptions): RenderOptions {
  const parsed = displaySettings.safeParse(options);
  if (parsed.success) return parsed.data;
  const flagFor = (option: string): string => `--${option.replace(/[A-Z]/g, '-$&').toLowerCase()}`;
  const mistakes = issuesOf(parsed.error).map(({ path, message }) => `${flagFor(path)} ${message}.`);
  throw new UsageError(mistakes.join(' '));
}

/** Stops just past the size limit, which is enough for `render` to refuse. */
async function readInput(file: string): Promise<Buffer> {
  const { maxResultBytes } = standaloneRenderer().limits;
  try {
    return await readUpTo(file === '-' ? process.stdin : createReadStream(file), maxResultBytes);
  } catch (error) {
    const { code, errno } = error as NodeJS.ErrnoException;
    if (errno === undefined) throw error;
    throw new UsageError(
      `Cannot read ${file}: ${code === 'EISDIR' ? 'it is a directory' : getSystemErrorMessage(errno)}.`,
    );
  }
}

function print(text: string): void {
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    // A reader such as `head` may leave early.
    if (error.code === 'EPIPE') return;
    report('cuecard', `Cannot write the output: ${error.message}.`);
    process.exitCode = 2;
  });
  process.stdout.write(`${text}\n`);
}
