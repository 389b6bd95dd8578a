import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';
import { setUpFirefox, setUpWebKit } from '../../../scripts/setup/browsers.mjs';
import { freePort, listen } from '../../support/ports.ts';
import { Program, temporaryFolder } from '../../support/process.ts';
import { Browser } from './webdriver.ts';

/** What Firefox would still fetch under geckodriver, which turns off updates, telemetry and Safe Browsing itself. */
const NO_BACKGROUND_TRAFFIC = {
  'app.normandy.enabled': false,
  'browser.region.network.url': '',
  'dom.push.connection.enabled': false,
  'extensions.systemAddon.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disablePrefetch': true,
  'network.proxy.allow_bypass': false,
  'network.proxy.failover_direct': false,
  'network.trr.mode': 5,
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
};

/** Each opens a browser, which is closed when the test ends. */
export const ENGINES = {
  async WebKit() {
    await setUpWebKit();
    const display = start('Xvfb', ['-displayfd', '1', '-screen', '0', '1280x1024x24', '-nolisten', 'tcp']);
    const [, number] = await display.printed(/^(\d+)\n/m);
    return drive('WebKitWebDriver', { DISPLAY: `:${number}`, GDK_BACKEND: 'x11' }, {});
  },

  async Firefox() {
    const { firefox, geckodriver } = await setUpFirefox();
    // Without this variable, a released Firefox ignores the preference that names its settings server.
    const env = { MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' };
    const options = { binary: firefox, args: ['-headless'], prefs: NO_BACKGROUND_TRAFFIC };
    return drive(geckodriver, env, { 'moz:firefoxOptions': options });
  },
};

async function drive(driver: string, env: object, capabilities: object) {
  const home = temporaryFolder();
  onTestFinished(home.remove);
  const { proxy, refused } = await startDeadEnd();
  const port = await freePort();
  start(driver, [`--port=${port}`], { HOME: home.path, ...env });
  const browser = await Browser.open(`http://127.0.0.1:${port}`, { proxy, ...capabilities });
  onTestFinished(async () => void (await browser.quit()));
  return { browser, refused };
}

/** A proxy that forwards nothing, so that no request can leave this machine. It lists those that tried. */
async function startDeadEnd() {
  const refused: string[] = [];
  const refuse = ({ url, socket }) => {
    refused.push(url);
    socket.destroy();
  };
  const server = createServer(refuse).on('connect', refuse);
  const address = `127.0.0.1:${await listen(server)}`;
  onTestFinished(() => server.close().closeAllConnections());
  const proxy = { proxyType: 'manual', httpProxy: address, sslProxy: address, noProxy: ['localhost', '127.0.0.1'] };
  return { proxy, refused };
}

function start(command: string, args: string[], env: object = {}): Program {
  const program = new Program(command, args, { env: { PATH: process.env.PATH, LANG: 'C.UTF-8', ...env } });
  onTestFinished(async ({ task }) => {
    program.child.kill();
    if (task.result?.state === 'fail') console.error(`${command} printed:\n${program.output}`);
  });
  return program;
}
