import { createServer, request as forward } from 'node:http';
import { listen } from './ports.ts';

/**
 * A proxy that lists the requests that reach a server. A browser's own tools leave out preflights. What `isUnknown`
 * picks gets a 404 with no CORS header, as a route that the server lacks does.
 */
export async function logRequests(upstream: string, isUnknown = (_line: string) => false) {
  const lines: string[] = [];
  const server = createServer((request, response) => {
    const { method, url, headers } = request;
    const line = `${method} ${url}`;
    lines.push(line);
    if (isUnknown(line)) return void response.writeHead(404).end();
    const onward = forward(upstream + url, { method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode ?? 502, reply.headers)),
    );
    request.pipe(onward).on('error', () => response.destroy());
    response.on('close', () => onward.destroy());
  });
  const port = await listen(server);
  return {
    port,
    url: `http://127.0.0.1:${port}`,
    lines,
    starting: (start: string) => lines.filter((line) => line.startsWith(start)),
    [Symbol.dispose](): void {
      server.close().closeAllConnections();
    },
  };
}
