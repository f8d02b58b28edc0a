import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import x11 from 'x11';

/** An X screen of the test's own. A window can be minimised only where there is a window manager. */
export async function openVirtualScreen(size: string, { managed = false } = {}) {
  const xvfb = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', `${size}x24`, '-nolisten', 'tcp', '-noreset']);
  const env = { DISPLAY: `:${String((await once(xvfb.stdout, 'data'))[0]).trim()}`, XDG_SESSION_TYPE: 'x11' };
  const options = { env: { ...process.env, ...env } };
  const manager = managed ? spawn('openbox', ['--startup', 'echo ready'], options) : null;
  if (manager) await once(manager.stdout, 'data');
  return {
    env,
    xdotool: (...args: string[]) => execFileSync('xdotool', args, options),
    setLayout: (layout: string) => execFileSync('setxkbmap', [layout], options),
    close() {
      manager?.kill();
      xvfb.kill();
    },
  };
}

/** Sets a screen's mouse up for the left hand. */
export async function swapButtons(display: string) {
  const { client } = await promisify(x11.createClient)({ display });
  const [left, middle, right, ...others] = await promisify(client.GetPointerMapping).call(client);
  await promisify(client.SetPointerMapping).call(client, [right, middle, left, ...others]);
  client.terminate();
}
