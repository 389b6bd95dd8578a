import messageCss from '../../views/conversation.css';
import type { AgentOptions } from '../api.ts';
import type { AgentInfo } from '../connection.ts';
import type { Panel } from '../panel.ts';
import type { Requests } from '../requests.ts';
import css from './branding/branding.css';
import { Greeting } from './branding/greeting.ts';
import { Heading } from './branding/heading.ts';
import { readBranding } from './branding/options.ts';
import { Starters } from './branding/starters.ts';

export type DrawBranding = (options: AgentOptions, agent: AgentInfo | undefined, caughtUp: boolean) => Promise<void>;

export type CreateBranding = typeof createBranding;

interface Parts {
  panel: Panel;
  requests: Requests;
  send(text: string): Promise<void>;
  parseHtml(html: string): DocumentFragment;
}

/** The title, logo, greeting, starters and placeholder. The page's values win over the agent's. */
export default function createBranding({ panel, requests, send, parseHtml }: Parts): DrawBranding {
  const heading = new Heading(panel);
  const greeting = new Greeting(panel, requests, parseHtml);
  const starters = new Starters(panel, send);
  // The stream sends the same sheet, under the same name, but only with the first message.
  panel.adoptStyle('message', messageCss);
  panel.adoptStyle('branding', css);

  return (options, agent, caughtUp) => {
    const chosen = { ...agent?.widget, ...readBranding(options) };
    panel.labels.override({ conversation: chosen.title, placeholder: chosen.placeholder });
    heading.show(chosen.title, chosen.logo);
    starters.offer((agent?.connected && caughtUp && chosen.starters) || []);
    return greeting.show(chosen.greeting, chosen.greetingHtml);
  };
}
