import type { WebhookTry } from '../conversation/records.ts';

// Times are in UTC, as the log's are, so that a line of one can be found in the other.

export function iso(time: number): string {
  return new Date(time).toISOString();
}

export function clock(time: number): string {
  return iso(time).slice(11, 23);
}

export function day(time: number): string {
  return `${iso(time).slice(0, 19).replace('T', ' ')} UTC`;
}

export function duration(ms: number): string {
  return ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

export function count(number: number, one: string, many = `${one}s`): string {
  return `${number.toLocaleString('en')} ${number === 1 ? one : many}`;
}

const CAUSES = new Map([
  ['ECONNREFUSED', 'Nothing is listening at the endpoint’s address'],
  ['ENOTFOUND', 'The endpoint’s host name is not known'],
  ['ECONNRESET', 'The endpoint closed the connection'],
  ['UND_ERR_SOCKET', 'The endpoint closed the connection'],
  ['TimeoutError', 'The endpoint did not answer in time'],
]);

export function resultOfTry({ status, cause = '' }: WebhookTry): string {
  if (status !== undefined) return `The endpoint answered ${status}`;
  return `${CAUSES.get(cause) ?? 'No answer'} (${cause})`;
}
