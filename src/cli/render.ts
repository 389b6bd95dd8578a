import { displaySettings } from '../config/conversation-settings.ts';
import { readJsonFile } from '../config/json-file.ts';
import { describeIssues, issuesOf } from '../lib/problem.ts';
import { parseMapping } from '../mapping/mapping.ts';
import { type RenderOptions, render, stylesheet } from '../render/render.ts';
import { view } from '../views/templates.ts';
import { readArguments, UsageError } from './arguments.ts';
import { print, readInput } from './input-output.ts';
import { report } from './report.ts';

export async function renderCommand(args: string[]): Promise<void> {
  const { values, positionals } = readArguments({
    args,
    allowPositionals: true,
    options: {
      map: { type: 'string' },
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

  const map = values.map === undefined ? undefined : readMapping(values.map);

  const { html, warnings } = render(await readInput(positionals[0] ?? '-'), { ...options, map });

  for (const warning of warnings) report('warning', describeIssues([warning]));
  const cause = map
    ? 'mapping: Nothing is drawn: no "$if" holds.'
    : 'client_side_data: Nothing is drawn: the response has none.';
  if (!html && warnings.length === 0) report('warning', cause);
  const output = values.page ? view('page')({ html, styles: stylesheet() }) : html;
  if (output) print(output);
}

function readMapping(file: string): object {
  try {
    const json = readJsonFile(file, process.env);
    parseMapping(json);
    return json as object;
  } catch (error) {
    throw new UsageError(`--map ${file}: ${(error as Error).message}`);
  }
}

function checkOptions(options: RenderOptions): RenderOptions {
  const parsed = displaySettings.safeParse(options);
  if (parsed.success) return parsed.data;
  const flagFor = (option: string): string => `--${option.replace(/[A-Z]/g, '-$&').toLowerCase()}`;
  const mistakes = issuesOf(parsed.error).map(({ path, message }) => `${flagFor(path)} ${message}.`);
  throw new UsageError(mistakes.join(' '));
}
