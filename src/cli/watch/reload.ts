import type { Parts } from '../../app.ts';
import { loadLayouts } from '../../cards/registry.ts';
import { agentsSharingByDefault, loadAgents } from '../../config/agents.ts';
import { setupPaths, type Variables } from '../../config/environment.ts';
import { SHOP_AGENT } from '../../demo/shop/agent.ts';
import { SetupError } from '../../lib/setup-error.ts';
import { checkMappings } from '../../mapping/agent-mappings.ts';
import { changesOf, configFiles, filesIn } from './files.ts';
import { importAfresh } from './fresh-modules.ts';

/** Notes the files as they are now. What it returns keeps a server up to date with them. */
export function prepareWatch(variables: Variables): (server: Parts) => void {
  const { config, layouts } = setupPaths(variables);
  const configChanges = config && changesOf(() => configFiles(config, variables));
  const layoutChanges = layouts && changesOf(() => filesIn(layouts));
  return (server) => {
    if (configChanges) void follow(configChanges, 'config', server, () => reloadAgents(config, variables, server));
    if (layoutChanges) void follow(layoutChanges, 'layouts', server, () => reloadLayouts(layouts, server));
    if (config || layouts) server.log.info({ config, layouts }, 'watching');
    else server.log.warn('There is nothing to watch: set CUECARD_CONFIG or CUECARD_LAYOUTS');
  };
}

async function follow(changes: AsyncIterable<void>, what: string, server: Parts, reload: () => unknown): Promise<void> {
  const { cards, streams, shutdown, log } = server;
  for await (const _ of changes) {
    if (shutdown.signal.aborted) return;
    try {
      await reload();
    } catch (error) {
      log.error({ what, cause: (error as Error).message }, 'Not reloaded, so the last good version goes on serving');
      continue;
    }
    cards.forget();
    // A stream keeps its settings and sends each style once. Its page reconnects from its cursor, and gets the new ones.
    for (const stream of streams) stream.close();
    log.info({ what }, 'reloaded');
  }
}

// Every part of the server holds the same `agents` and `layouts`, so these two change them in place.

function reloadAgents(config: string, variables: Variables, { agents, log }: Parts): void {
  const next = loadAgents(config, variables);
  checkMappings(next);
  const warned = agentsSharingByDefault(agents);
  for (const agent of agentsSharingByDefault(next).filter((name) => !warned.includes(name))) {
    log.warn({ agent }, 'This agent has "tools" and no "shareOutput", so any visitor can read their whole output');
  }
  for (const name of agents.keys()) if (name !== SHOP_AGENT) agents.delete(name);
  for (const [name, agent] of next) agents.set(name, agent);
}

async function reloadLayouts(folder: string, { layouts, settings, log }: Parts): Promise<void> {
  const onIgnored = (cause: string, at: string): void => {
    const serving = [...layouts.byName.values()].find((layout) => layout.folder === at);
    // The start puts up with a phrases.json of another shape, but one that was in use has been broken.
    if (serving?.phrases.en) throw new SetupError(`A layout cannot be loaded: ${cause}`);
    log.warn({ cause }, "A layout's file is ignored");
  };
  Object.assign(layouts, loadLayouts(folder, settings, { load: await importAfresh(folder), onIgnored }));
}
