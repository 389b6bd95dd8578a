import { readAddress, readSettings, setupPaths, type Variables } from '../../config/environment.ts';
import { checkStoreSettings } from '../../store/open.ts';
import { readArguments } from '../arguments.ts';
import { print } from '../input-output.ts';
import { report } from '../report.ts';
import { checkConfig } from './config.ts';
import { Findings } from './findings.ts';
import { checkLayouts } from './layouts.ts';

export function checkCommand(args: string[]): void {
  readArguments({ args });
  const { errors, warnings } = check(process.env);
  for (const error of errors) report('error', error);
  for (const warning of warnings) report('warning', warning);
  const { config = 'no config (CUECARD_CONFIG)', layouts = 'no custom layouts (CUECARD_LAYOUTS)' } = setupPaths(
    process.env,
  );
  const count = ({ size }: Set<string>, noun: string): string => `${size} ${noun}${size === 1 ? '' : 's'}`;
  print(`Checked the variables, ${config} and ${layouts}: ${count(errors, 'error')}, ${count(warnings, 'warning')}.`);
  if (errors.size > 0) process.exitCode = 1;
}

/** Reads all that a server would at its start, and opens and writes nothing. */
export function check(variables: Variables): Findings {
  const findings = new Findings();
  findings.attempt(() => readAddress(variables));
  const settings = findings.attempt(() => readSettings({}, variables));
  if (settings) findings.attempt(() => checkStoreSettings(settings));
  const paths = setupPaths(variables);
  const layouts = checkLayouts(paths.layouts, settings ?? readSettings({}, {}), findings);
  if (paths.config) checkConfig(paths.config, variables, layouts, findings);
  return findings;
}
