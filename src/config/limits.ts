import { z } from 'zod';
import { Problem } from '../lib/problem.ts';

const MIB = 1024 * 1024;
const mustBeWhole = { error: 'must be a whole number above zero' };
export const wholeNumber = z.coerce.number(mustBeWhole).int(mustBeWhole).min(1, mustBeWhole);
const whole = (fallback: number) => wholeNumber.default(fallback);

/** Every size and time that can be set. `maxJsonDepth` is the variable `CUECARD_MAX_JSON_DEPTH`, and so on. */
export const limitsSchema = z.object({
  maxResultBytes: whole(MIB),
  maxJsonDepth: whole(64),
  maxRows: whole(10_000),
  maxItems: whole(500),
  maxMappingSteps: whole(1_200_000),
  maxMappedBytes: whole(2 * MIB),
  maxCardBytes: whole(2 * MIB),
  maxConversationEntries: whole(1000),
  maxConversationBytes: whole(32 * MIB),
  maxInputBytes: whole(64 * 1024),
  maxReplyBytes: whole(16 * MIB),
  maxGatewayCalls: whole(20),
  maxConversationsPerMinute: whole(120),
  maxConversationsPerHour: whole(10_000),
  maxTurnsPerMinute: whole(120),
  maxTurnsPerHour: whole(10_000),
  maxPressesPerMinute: whole(120),
  maxPressesPerHour: whole(50_000),
  maxWrongKeysPerMinute: whole(10),
  inspectorSessionMs: whole(8 * 3_600_000),
  maxStreams: whole(250),
  maxHeldRequests: whole(100),
  maxWebhookConnections: whole(100),
  gatewayTimeoutMs: whole(15_000),
  pressWaitMs: whole(2000),
  gatewayStoreMs: whole(500),
  gatewayShutdownMs: whole(600_000),
  bodyTimeoutMs: whole(30_000),
  maxWaitMs: whole(600_000),
  answerCheckMs: whole(100),
  waitGraceMs: whole(5000),
  webhookTimeoutMs: whole(10_000),
  webhookRetryMs: whole(1000),
  webhookGiveUpMs: whole(24 * 60 * 60 * 1000),
  conversationTtlMs: whole(24 * 60 * 60 * 1000),
  turnTimeoutMs: whole(120_000),
  turnLeaseMs: whole(15_000),
  progressMs: whole(100),
  heartbeatMs: whole(15_000),
  streamStallMs: whole(30_000),
  storeTimeoutMs: whole(1500),
  shutdownMs: whole(10_000),
  jobPollMs: whole(500),
  jobLeaseMs: whole(30_000),
});

export type Limits = z.output<typeof limitsSchema>;

export const defaultLimits: Limits = limitsSchema.parse({});

export function variableFor(setting: string): string {
  return `CUECARD_${setting.replace(/[A-Z]/g, '_$&').toUpperCase()}`;
}

/** The refusal for input past a limit. It names the setting, so that an operator can raise it. */
export function pastLimit(limits: Limits, limit: keyof Limits, what: string, path?: string): Problem {
  const message = describeLimit(limits, limit, what);
  return new Problem(413, message, path === undefined ? [] : [{ path, message }]);
}

/** The refusal for a request that would be fine later. */
export function tooMany(limits: Limits, limit: keyof Limits, what: string, retryAfter: number): Problem {
  return Object.assign(new Problem(429, describeLimit(limits, limit, what)), { retryAfter });
}

export function describeLimit(limits: Limits, limit: keyof Limits, what: string): string {
  return `${what}: the limit is ${limits[limit]} (${variableFor(limit)}).`;
}
