import type { Command } from 'commander';
import { numberBetween, parseFolder, parseScreenRegion } from './options.ts';

export const WINDOW_FLAG = [
  '--window <title>',
  'take the desktop window with this in its title, and follow it',
] as const;

/** The flags that say how to reach the game. */
export function addPageOptions(
  command: Command,
  urlHelp = "the game's page (default: page.url in the profile)",
): Command {
  return command
    .option('--url <url>', urlHelp)
    .option('--headless', 'show no window, wait for no key, and use the saved login')
    .option('--browser-profile <dir>', 'where the login is kept (default: .reelbot/browser)', parseFolder)
    .option('--cdp <url>', 'attach to your own Chrome, such as http://127.0.0.1:9222');
}

/** The same for `record` and `live`. */
export function addStageOptions(command: Command): Command {
  return addPageOptions(command)
    .option('--duration <seconds>', 'stop after this long (default: at Ctrl-C)', numberBetween(0.1, 1e7))
    .option(...WINDOW_FLAG)
    .option(
      '--screen <x,y,w,h>',
      'take a desktop game from this part of the screen, and open no browser',
      parseScreenRegion,
    )
    .option(
      '--window-title <text>',
      'on the desktop: send and record input only while a window with this in its title has the focus',
    )
    .option('--process <name>', "on the desktop: the game's program or process id, to tell when it crashes")
    .option('--audio-device <name>', 'on the desktop: the device to listen to');
}
