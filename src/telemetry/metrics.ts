import { Counter, Gauge, Histogram, Registry } from 'prom-client';

export type Metrics = ReturnType<typeof createMetrics>;

/** Labels hold only names of our own, never a caller's text, so the number of series is bounded. */
export function createMetrics(openStreams: () => number) {
  const registry = new Registry();
  const registers = [registry];
  const counter = <Label extends string>(name: string, help: string, labelNames: Label[]): Counter<Label> =>
    new Counter({ name: `cuecard_${name}_total`, help, labelNames, registers });
  return {
    registry,
    results: counter('results', 'Posted results', ['layout', 'outcome']),
    warnings: counter('warnings', 'Warnings about stored results', ['layout']),
    webhooks: counter('webhooks', 'Attempts to deliver a webhook', ['outcome']),
    turns: counter('turns', "Turns run against an agent's endpoint", ['outcome']),
    gateway: counter('gateway_calls', 'Calls of a tool through the gateway', ['outcome']),
    streams: new Gauge({
      name: 'cuecard_open_streams',
      help: 'Streams open on this replica',
      registers,
      collect(): void {
        this.set(openStreams());
      },
    }),
    delivery: new Histogram({
      name: 'cuecard_delivery_seconds',
      help: 'From deciding on a change to writing it to a stream that had caught up',
      buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5],
      registers,
    }),
  };
}
