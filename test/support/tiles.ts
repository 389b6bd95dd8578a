import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

const STREETS = `<rect width="256" height="256" fill="#efece4"/><path d="M70 108h52v54H70z" fill="#c9e4bd"/>
  <path d="M0 200q64-30 128 0t128 0" fill="none" stroke="#aad0e6" stroke-width="16"/>
  <path d="M0 40h256M0 102h256M0 168h256M64 0v256M128 0v256M230 0v256" stroke="#fff" stroke-width="5"/>
  <path d="M180 0v256" stroke="#f7d99a" stroke-width="8"/>`;

/** A tile server on loopback, which draws made-up streets. It answers 404 where `fails` says so. */
export async function startTiles(fails = (_path: string) => false) {
  const requests: { path: string; referer: string | undefined }[] = [];
  const server = createServer(({ url: path = '', headers }, response) => {
    requests.push({ path, referer: headers.referer });
    if (fails(path)) return void response.writeHead(404).end();
    const label = `<text x="6" y="30" font-size="11" fill="#777">${path.replace(/[^\d/]/g, '')}</text>`;
    response.writeHead(200, { 'Content-Type': 'image/svg+xml' });
    response.end(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 256 256">${STREETS}${label}</svg>`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const close = (): void => server.close().closeAllConnections();
  return { origin, template: `${origin}/{z}/{x}/{y}.svg`, requests, close };
}
