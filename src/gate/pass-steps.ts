// The commands that earn a pass, as they are printed for the user.
import type { Cure } from '../core/cures.ts';
import { shellWord } from '../files/shell-word.ts';
import type { LoadedBot } from '../host/profile.ts';
import { PASS_ACCURACY } from '../profile/pass.ts';

const SECOND_PLAY = 'recordings/check';

export const gateCommand = (recordings: string | string[], profile: string): string =>
  `npx bot replay ${[recordings].flat().map(shellWord).join(' ')} --profile ${shellWord(profile)} --assert-accuracy ${PASS_ACCURACY}`;

export const approveAndGate = (recording: string, profile: string): string[] => [
  `npx bot approve ${shellWord(recording)} --profile ${shellWord(profile)}`,
  gateCommand(recording, profile),
];

export const playAndGate = (profile: string): string[] => [
  `npx bot record --profile ${shellWord(profile)} --out ${SECOND_PLAY}`,
  gateCommand(SECOND_PLAY, profile),
];

export function howToEarnPass({ bot, definition, file: { dir } }: LoadedBot): Cure {
  const byLabels = {
    heading: 'Earn its pass on labelled recordings that it was not taught from:',
    commands: approveAndGate('REC', dir).slice(definition.acts === false ? 1 : 0),
  };
  const byPlay = {
    heading: 'Earn its pass on a play of yours. If you have one, the second command is enough:',
    commands: playAndGate(dir),
  };
  const byRun = {
    heading: 'If it chooses its own moves, let it play once, and follow what that prints:',
    commands: [`npx bot live --profile ${shellWord(dir)} --act --unverified`],
  };
  return { kind: 'earnPass', ways: bot.script ? [byPlay, byRun] : [byLabels] };
}
