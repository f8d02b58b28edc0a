import type { Command } from 'commander';
import { percent } from '../../gate/reports/wording.ts';
import type { ProfileStress, StressOptions } from '../../tools/stress/stress.ts';
import { commaList, examples, JSON_FLAG, numberBetween, parseSeed } from '../options.ts';
import { colour, formatTable, printJson, withProgress } from '../output.ts';

function profileLines({ profile, clean, robustness, distortions }: ProfileStress): string[] {
  const title = `${colour.bold(profile)}: robustness ${Math.round(robustness * 100)}%`;
  if (distortions.length === 0)
    return [title, `  It fails with no distortion: ${clean.weakest} is ${percent(clean.accuracy)}.`, ''];
  const rows = distortions.map(({ distortion, unit, survives, fails }) => [
    distortion,
    survives === null ? 'none' : `${survives} ${unit}`,
    fails
      ? `${fails.level}: ${fails.weakest} ${percent(fails.accuracy)}, ${fails.wrong} wrong readings`
      : 'no level tried',
  ]);
  return [title, ...formatTable([['Distortion', 'Survives', 'Fails at'], ...rows]).map((line) => `  ${line}`), ''];
}

export function addStressCommand(program: Command): void {
  program
    .command('stress')
    .description('find how much blur, JPEG, brightness, scale, shift and frame loss a profile survives')
    .argument('[recordings...]', 'labelled recordings, or folders of them (default: recordings)')
    .option(
      '--profile <dir>',
      'the profile; give it again to rank several',
      (dir, dirs: string[]) => [...dirs, dir],
      [],
    )
    .option('--accuracy <share>', 'what counts as surviving', numberBetween(0, 1), 0.99)
    .option('--only <names>', 'some of blur, jpeg, darker, brighter, scale, shift and drop', commaList)
    .option('--seed <n>', 'decides the shift and the dropped frames', parseSeed, 1)
    .option(...JSON_FLAG)
    .addHelpText('after', examples('bot stress recordings/monday --profile my-game --profile my-game-tight'))
    .action(async (paths: string[], options: StressOptions & { json?: boolean }) => {
      const { stress } = await import('../../tools/stress/stress.ts');
      const profiles = await withProgress('Replaying', (onProgress) => stress(paths, { ...options, onProgress }));
      if (options.json) printJson({ version: 1, profiles });
      else console.log(profiles.flatMap(profileLines).join('\n').trimEnd());
    });
}
