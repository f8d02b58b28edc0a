/**
 * What the user can do about an error. Text serves the terminal and the UI alike. A cure that is a flag or a command in
 * one and a control in the other is data, which `server/cures.ts` words for the UI.
 */
export type Cure = string | NamedCure;

export type NamedCure =
  | { kind: 'nameProfile' }
  | { kind: 'chooseAnother'; what: 'name' | 'folder' }
  | { kind: 'importFrames'; purpose?: 'decode' | 'cut' }
  | { kind: 'keepLess' }
  | { kind: 'recordWholePicture' }
  | { kind: 'cutPicture'; name: string; profile: string }
  | { kind: 'teach'; profile: string; needsLabels?: boolean }
  | { kind: 'teachFromCountdown' }
  | { kind: 'setLimit'; keys: string[] }
  | { kind: 'approveOrLabel' }
  | { kind: 'approveActions'; command: string }
  | { kind: 'earnPass'; ways: { heading: string; commands: string[] }[] }
  | { kind: 'giveAddress' }
  | { kind: 'hideBrowser' }
  | { kind: 'closeBrowser' }
  | { kind: 'logIn' }
  | { kind: 'openGame'; wholePage: string };

/** It has words for every kind, so a new kind cannot be left out of either place. */
export type CureWords = { [Kind in NamedCure['kind']]: (cure: Extract<NamedCure, { kind: Kind }>) => string };

export function wordsFor(cure: Cure, words: CureWords): string {
  return typeof cure === 'string' ? cure : words[cure.kind](cure as never);
}

export const TERMINAL_WORDS: CureWords = {
  nameProfile: () => 'Add --profile DIR.',
  chooseAnother: ({ what }) => `Choose another ${what}, or add --force to replace it.`,
  importFrames: ({ purpose }) =>
    purpose
      ? `Import this file without --compact, ${purpose === 'cut' ? 'and cut that' : 'which keeps the frames that ffmpeg can give'}.`
      : 'Leave out --compact.',
  keepLess: () => 'Free some space, or keep less with --compact or --fps.',
  recordWholePicture: () => 'Use a recording made by `bot record` without --regions-only.',
  cutPicture: ({ name, profile }) =>
    `Cut it with \`bot templates capture ${name} --profile ${profile}\`, or in the UI.`,
  teach: ({ profile, needsLabels }) =>
    `${needsLabels ? 'Label it in a recording, and run' : 'Run'} \`bot teach REC --profile ${profile}\`.`,
  teachFromCountdown: () => 'Teach with --from-countdown, or from labels.',
  setLimit: ({ keys }) => `Set one of ${keys.join(', ')} in its profile.json, which keeps its pass, or add --duration.`,
  approveOrLabel: () =>
    'Run `bot approve` on it to hold the bot to its actions there, or label it; see docs/replay.md.',
  approveActions: ({ command }) => `write some, or run \`${command}\``,
  earnPass: ({ ways }) => ways.map(({ heading, commands }) => [heading, ...commands].join('\n  ')).join('\n'),
  giveAddress: () => 'Add --url, or set page.url in the profile.',
  hideBrowser: () => 'Add --headless.',
  closeBrowser: () => 'Close it, or attach to it with --cdp.',
  logIn: () => 'Run once without --headless to log in, or have page.setup do it.',
  openGame: ({ wholePage }) =>
    `Open the game first, or have page.setup do it. For a game of plain HTML, give --url and set page.canvas to "${wholePage}" or a selector.`,
};
