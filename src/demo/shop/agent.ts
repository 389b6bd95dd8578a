import { join } from 'node:path';
import { type Agent, loadAgents } from '../../config/agents.ts';
import { checkMappings } from '../../mapping/agent-mappings.ts';

/** A config file cannot hold this name, so the shop never takes a configured agent's place. */
export const SHOP_AGENT = 'demo:shop';

/** `listening` is this server's own address and base path, ending in a slash. No request has a say in it. */
export function connectShopAgent(agents: Map<string, Agent>, listening: string): void {
  const loaded = loadAgents(join(import.meta.dirname, 'cuecard.json'), { SHOP_URL: `${listening}shop` });
  checkMappings(loaded);
  const shop = loaded.get('shop');
  if (shop) agents.set(SHOP_AGENT, shop);
}
