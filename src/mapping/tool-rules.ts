import type { Agent, Tool } from '../config/agents.ts';
import { partsOf } from '../config/url-parts.ts';
import { mistake, parseBareExpression, parseTemplate, type Template, type TemplateExpression } from './template.ts';

/** A tool of the config, with its templates parsed. */
export interface ToolRules {
  name: string;
  tool: Tool;
  arguments?: Template | undefined;
  failIf?: TemplateExpression | undefined;
  reply?: Template | undefined;
  /** Its `then`. */
  followUp?: FollowUp | undefined;
}

export interface FollowUp {
  rules: ToolRules;
  arguments: Template;
  /** The first tool's `reply` reads `$then`, and so must wait for it. */
  isInReply: boolean;
}

const parsed = new WeakMap<Tool, ToolRules>();

/** Throws a `Problem` that names the place of a mistake. */
export function rulesOf(agent: Agent, name: string, tool: Tool): ToolRules {
  const rules = parsed.get(tool) ?? parseRules(agent, name, tool);
  parsed.set(tool, rules);
  return rules;
}

/** Without any, the gateway passes a tool's request and response on as they are. */
export function hasRules({ tool, arguments: template, failIf, reply, followUp }: ToolRules): boolean {
  return Boolean(tool.method ?? template ?? failIf ?? reply ?? followUp) || partsOf(tool.url).length > 0;
}

function parseRules(agent: Agent, name: string, tool: Tool): ToolRules {
  const at = (key: string): string[] => ['tools', name, key];
  const inReply = tool.then ? ['input', 'then'] : ['input'];
  return {
    name,
    tool,
    arguments: tool.arguments === undefined ? undefined : parseTemplate(tool.arguments, at('arguments')),
    failIf: tool.failIf === undefined ? undefined : parseBareExpression(tool.failIf, at('failIf')),
    reply: tool.reply === undefined ? undefined : parseTemplate(tool.reply, at('reply'), inReply),
    followUp: tool.then && {
      rules: followingTool(agent, tool.then.tool, [...at('then'), 'tool']),
      arguments: parseTemplate(tool.then.arguments ?? {}, [...at('then'), 'arguments']),
      isInReply: JSON.stringify(tool.reply ?? '').includes('$then'),
    },
  };
}

function followingTool(agent: Agent, name: string, path: string[]): ToolRules {
  const { tools = {} } = agent;
  const tool = Object.hasOwn(tools, name) ? tools[name] : undefined;
  if (!tool) throw mistake(path, `"${name}" is not among this agent's "tools"`);
  if (tool.builtin) throw mistake(path, `"${name}" is built in, and has no response to draw`);
  if (tool.then) throw mistake(path, `"${name}" has a "then" of its own, and there is no chain`);
  return rulesOf(agent, name, tool);
}
