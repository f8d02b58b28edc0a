import type { Command } from 'commander';
import { numberBetween } from './options.ts';

/** The flags that say how to reach the game. */
export function addPageOptions(command: Command): Command {
  return command
    .option('--url <url>', "the game's page (default: page.url in the profile)")
    .option('--headless', 'show no window, wait for no key, and use the saved login')
    .option('--browser-profile <dir>', 'where the login is kept (default: .reelbot/browser)')
    .option('--cdp <url>', 'attach to your own Chrome, such as http://127.0.0.1:9222');
}

/** The same for `record` and `live`. */
export function addStageOptions(command: Command): Command {
  return addPageOptions(command).option(
    '--duration <seconds>',
    'stop after this long (default: at Ctrl-C)',
    numberBetween(0.1, 1e7),
  );
}
