import { type Agent, loadAgents } from '../../config/agents.ts';

/** A config file cannot hold this name, so the shop never takes a configured agent's place. */
export const SHOP_AGENT = 'demo:shop';

/** `listening` is this server's own address and base path, ending in a slash. No request has a say in it. */
export function connectShopAgent(agents: Map<string, Agent>, listening: string): void {
  const endpoint = { protocol: 'ai-sdk', url: `${listening}shop/chat` } as const;
  // The script reads a picked slot from the answer's text, so that must be in English.
  const shop = loadAgents({ agents: { shop: { locale: 'en-US', currency: 'USD', endpoint } } }, {}).get('shop');
  if (shop) agents.set(SHOP_AGENT, shop);
}
