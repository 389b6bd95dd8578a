import { PAGE_BYTES, PAGE_ENTRIES } from './store.ts';

const FORMAT_VERSION = 1;

// Numbers travel and are stored as strings: Lua would print a large one rounded, with an exponent.

/** Every conversation's jobs, sorted by when they fall due. */
export const DUE_KEY = 'cuecard:due';
export const HEAD_PREFIX = 'cuecard:head:';
export const ORDER_PREFIX = 'cuecard:order:';
/** Sorted by its members, each of which is a scope, a start of 16 digits and an id. The scope is `*`, or an agent. */
export const LIST_KEY = 'cuecard:list';
/** For each id in the list, its start and its agent's scope. They outlast a head that an earlier version erases. */
export const LISTED_KEY = 'cuecard:listed';
/** The last two keys of a script that changes the list. */
export const LIST_KEYS = [LIST_KEY, LISTED_KEY];

/**
 * The keys that every script begins with. A conversation has four: its head, its entries by key, their keys in order
 * of sequence number, and its jobs. The id comes last in each, so no id can spell the key of another.
 */
export function keysOf(conversation?: string): string[] {
  const prefixes = conversation === undefined ? [] : [HEAD_PREFIX, 'cuecard:entries:', ORDER_PREFIX, 'cuecard:jobs:'];
  return ['cuecard:format', DUE_KEY, ...prefixes.map((prefix) => prefix + conversation)];
}

/** Every script checks the format, because a newer replica may raise it at any moment. */
function script(flags: string, body: string): string {
  return `#!lua flags=${flags}
local format, due, head, entries, order, jobs = unpack(KEYS)
local version = redis.call('GET', format)
if version and version ~= '${FORMAT_VERSION}' then
  return redis.error_reply('FORMAT a newer Cuecard wrote this database (format ' .. version ..
    '; this one reads ${FORMAT_VERSION}). Upgrade Cuecard.')
end${body}`;
}

/** Not marked `no-writes`, so that a primary which a failover has made read-only fails it. */
export const PING = script('allow-oom', '\nreturn 1');

/** Takes filler text, and writes nothing. A full Redis refuses it just as it would a commit of that size. */
export const HAS_ROOM = script('', '\nreturn 1');

/** Takes entry keys. Returns the head's seq and state, `more`, then each entry's key and stored text. */
export const GET = script(
  'no-writes',
  `
local reply = redis.call('HMGET', head, 'seq', 'state')
if not reply[1] then return nil end
reply[3] = '0'
for _, key in ipairs(ARGV) do
  local stored = redis.call('HGET', entries, key)
  if stored then
    table.insert(reply, key)
    table.insert(reply, stored)
  end
end
return reply`,
);

/** Takes the two ends of a range of sequence numbers, and `REV` to read it backward. Returns what `GET` does. */
export const READ = script(
  'no-writes',
  `
local reply = redis.call('HMGET', head, 'seq', 'state')
if not reply[1] then return nil end
reply[3] = '0'
local size = 0
local keys = redis.call('ZRANGE', order, ARGV[1], ARGV[2], 'BYSCORE', 'LIMIT', 0, ${PAGE_ENTRIES + 1}, unpack(ARGV, 3))
for index, key in ipairs(keys) do
  if index > ${PAGE_ENTRIES} or size >= ${PAGE_BYTES} then
    reply[3] = '1'
    break
  end
  local stored = redis.call('HGET', entries, key)
  table.insert(reply, key)
  table.insert(reply, stored)
  size = size + #stored
end
return reply`,
);

/**
 * Lua functions that keep the list. A head's `listed` field is its start time in the list. A head without that field is
 * not listed yet: any member with its id is left from an erased conversation.
 */
const LISTING = `
local list, listed = KEYS[#KEYS - 1], KEYS[#KEYS]
local function scopeOf(agent) return #agent .. ':' .. agent end
local function unlist(id)
  local known = redis.call('HGET', listed, id)
  if not known then return end
  local place = string.sub(known, 1, 16) .. id
  redis.call('ZREM', list, '*' .. place, string.sub(known, 17) .. place)
  redis.call('HDEL', listed, id)
end
local function enlist(id, head, state, seq)
  unlist(id)
  local isJson, read = pcall(cjson.decode, state)
  if not isJson or type(read) ~= 'table' then read = {} end
  local start = string.format('%016.0f', read.startedUs or seq * 1000)
  local agent = read.settings and read.settings.agent
  local scope = agent and scopeOf(agent) or '*'
  redis.call('ZADD', list, 0, '*' .. start .. id, 0, scope .. start .. id)
  redis.call('HSET', listed, id, start .. scope)
  redis.call('HSET', head, 'listed', start)
end`;

/**
 * Takes ids, with the keys of each one's head and order, and adds each to the list or removes it. Sequence numbers
 * follow the clock, so the earliest is the best guess at a start that was not recorded.
 */
export const RELIST = script(
  '',
  `${LISTING}
for index, id in ipairs(ARGV) do
  local head, order = KEYS[1 + 2 * index], KEYS[2 + 2 * index]
  local seq, start = unpack(redis.call('HMGET', head, 'seq', 'listed'))
  if not seq then unlist(id)
  elseif not start then
    enlist(id, head, redis.call('HGET', head, 'state'), redis.call('ZRANGE', order, 0, 0, 'WITHSCORES')[2] or seq)
  end
end
return 1`,
);

/** Takes the keys of heads, and each one's start in the list. Returns their states, or '' where the list is stale. */
export const STATES = script(
  'no-writes',
  `
local states = {}
for index, start in ipairs(ARGV) do
  local state, listed = unpack(redis.call('HMGET', KEYS[2 + index], 'state', 'listed'))
  states[index] = listed == start and state or ''
end
return states`,
);

const WRITE = `
local channel, hint, expected, seq, state, count = unpack(ARGV, 1, 6)
if (redis.call('HGET', head, 'seq') or '0') ~= expected then return 0 end
if not version then redis.call('SET', format, '${FORMAT_VERSION}') end
redis.call('HSET', head, 'seq', seq, 'state', state)
local firstJob = 7 + 3 * count
for at = 7, firstJob - 1, 3 do
  redis.call('HSET', entries, ARGV[at], ARGV[at + 2])
  if ARGV[at + 1] == '0' then redis.call('ZREM', order, ARGV[at])
  else redis.call('ZADD', order, ARGV[at + 1], ARGV[at]) end
end
for at = firstJob, #ARGV, 2 do
  if ARGV[at + 1] == '' then
    redis.call('ZREM', due, ARGV[at])
    redis.call('SREM', jobs, ARGV[at])
  else
    redis.call('ZADD', due, ARGV[at + 1], ARGV[at])
    redis.call('SADD', jobs, ARGV[at])
  end
end
redis.pcall('PUBLISH', channel, hint)`;

/**
 * Takes the six values that `WRITE` names, then key, seq and text for each entry, then name and time for each job.
 * With flags declared and no `allow-oom`, a full Redis refuses the script before its first write.
 */
export const COMMIT = script('', `${WRITE}\nreturn 1`);

const ID_OF_HEAD = `string.sub(head, ${HEAD_PREFIX.length + 1})`;

/** A conversation's first commit, which also lists it. */
export const CREATE = script('', `${LISTING}${WRITE}\nenlist(${ID_OF_HEAD}, head, state, seq)\nreturn 1`);

/**
 * Runs in a full Redis, as `ERASE` does, because expiry is what makes room. The two lanes share one sorted set: a due
 * expiry is moved to the time -1, where it is still due, and where later claims of prompt jobs need not step over it.
 * Returns nil if moving them took the whole call, which is then made again.
 */
export const CLAIM = script(
  'allow-oom',
  `
local now, leaseEnd, limit, lane = unpack(ARGV)
local function between(from, to, count) return redis.call('ZRANGE', due, from, to, 'BYSCORE', 'LIMIT', 0, count) end
local claimed = {}
if lane ~= 'prompt' then claimed = between('-inf', lane == '' and now or -1, limit) end
if lane ~= '' and #claimed < tonumber(limit) then
  local moves = {}
  for _, job in ipairs(between(0, now, 2000)) do
    if string.sub(job, -16) == '"name":"expire"}' then
      table.insert(moves, '-1')
      table.insert(moves, job)
    elseif lane == 'prompt' and #claimed < tonumber(limit) then table.insert(claimed, job) end
  end
  if #moves > 0 then
    redis.call('ZADD', due, unpack(moves))
    if #claimed < tonumber(limit) then return nil end
  end
end
for _, job in ipairs(claimed) do redis.call('ZADD', due, leaseEnd, job) end
return claimed`,
);

export const ERASE = script(
  'allow-oom',
  `${LISTING}
local channel, hint, expected = unpack(ARGV)
local seq = redis.call('HGET', head, 'seq')
if not seq or (expected ~= '' and seq ~= expected) then return 0 end
for _, job in ipairs(redis.call('SMEMBERS', jobs)) do redis.call('ZREM', due, job) end
unlist(${ID_OF_HEAD})
redis.call('UNLINK', head, entries, order, jobs)
redis.pcall('PUBLISH', channel, hint)
return 1`,
);
