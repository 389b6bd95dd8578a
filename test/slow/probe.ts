// Loaded into a real server with --import. On SIGUSR2 it prints what is still alive after a collection.
import { ServerResponse } from 'node:http';
import { queryObjects } from 'node:v8';
import { Stream } from '../../src/http/sse/stream.ts';
import { Subscribers } from '../../src/store/subscribers.ts';

const Timeout = setTimeout(() => {}).constructor;
const { add } = Subscribers.prototype;
let subscribers = 0;
Subscribers.prototype.add = function (...args) {
  const leave = add.apply(this, args);
  subscribers++;
  return () => {
    subscribers--;
    leave();
  };
};

process.on('SIGUSR2', () => {
  const [streams, responses, timers] = [Stream, ServerResponse, Timeout].map((kind) =>
    queryObjects(kind, { format: 'count' }),
  );
  const { heapUsed, external, rss } = process.memoryUsage();
  console.error(
    `probe ${JSON.stringify({ subscribers, streams, responses, timers, bytes: heapUsed + external, rss })}`,
  );
});
