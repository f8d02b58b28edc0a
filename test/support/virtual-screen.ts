import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';

/** An X screen of the test's own. A window can be minimised only where there is a window manager. */
export async function openVirtualScreen(size: string, { managed = false } = {}) {
  const xvfb = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', `${size}x24`, '-nolisten', 'tcp', '-noreset']);
  const env = { DISPLAY: `:${String((await once(xvfb.stdout, 'data'))[0]).trim()}` };
  const options = { env: { ...process.env, ...env } };
  const manager = managed ? spawn('openbox', ['--startup', 'echo ready'], options) : null;
  if (manager) await once(manager.stdout, 'data');
  return {
    env,
    xdotool: (...args: string[]) => execFileSync('xdotool', args, options),
    close() {
      manager?.kill();
      xvfb.kill();
    },
  };
}
