// A page's script, as a user of the package writes it. `types.integration.test.ts` compiles it.
import type Widget from 'cuecard/widget';
import type { AgentOptions, BrandingOptions } from 'cuecard/widget';

declare const Agent: typeof Widget;

const brand = { title: 'Lumen', logo: '/logo.svg', greeting: 'Hi', starters: ['Lamps?'], placeholder: 'Ask' } as const;
const options: AgentOptions = { ...(brand satisfies BrandingOptions), position: 'left', launcher: false };

Agent.initBubble({ ...options, onEvent: (event) => event.type === 'unread' && event.count.toFixed() });
await Agent.send('Hello');

// @ts-expect-error There are two sides.
Agent.initBubble({ position: 'top' });
// @ts-expect-error Starters are a list.
Agent.initPopup({ starters: 'Lamps?' });
// @ts-expect-error A message is text.
await Agent.send({ text: 'Hello' });
