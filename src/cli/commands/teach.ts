import type { Command } from 'commander';
import { reportNotes, reportRows } from '../../authoring/teach/describe.ts';
import type { Taught } from '../../authoring/teach/taught.ts';
import { InputError } from '../../core/errors.ts';
import { examples, JSON_FLAG } from '../options.ts';
import { formatTable, printJson, warn, withProgress } from '../output.ts';

interface Flags {
  profile?: string;
  labels?: string;
  fromCountdown?: boolean;
  samples?: string;
  font?: string;
  json?: boolean;
}

const USAGE = 'Use `bot teach REC --profile DIR`, or `bot teach --samples CSV --font DIR`.';

async function teachCrops(recordings: string[], { samples, font, ...flags }: Flags): Promise<Taught> {
  if (!samples || !font) throw new InputError('bot teach', '--samples and --font go together', USAGE);
  if (recordings.length > 0 || flags.profile || flags.labels || flags.fromCountdown) {
    throw new InputError('--samples', 'it takes no recording, --profile, --labels or --from-countdown', USAGE);
  }
  return (await import('../../authoring/teach/from-samples.ts')).teachFromSamples(samples, font);
}

async function teachProfile(recordings: string[], { profile, labels, fromCountdown }: Flags): Promise<Taught> {
  if (recordings.length === 0) throw new InputError('bot teach', 'no recording was named', USAGE);
  if (!profile) throw new InputError('bot teach', '--profile is missing', USAGE);
  if (labels && fromCountdown) throw new InputError('--labels', '--from-countdown uses no labels', 'Give one of them.');
  if (labels && recordings.length > 1) {
    throw new InputError('--labels', 'one file cannot label several recordings', 'Put a labels.csv in each.');
  }
  const { openFootage, teachFromLabels } = await import('../../authoring/teach/from-recordings.ts');
  const footage = await openFootage(recordings, profile);
  if (!fromCountdown) return teachFromLabels(footage, labels);
  return (await import('../../authoring/teach/from-countdown.ts')).teachFromCountdown(footage);
}

async function run(recordings: string[], flags: Flags): Promise<void> {
  const taught = await withProgress('Learning the digits', () =>
    (flags.samples || flags.font ? teachCrops : teachProfile)(recordings, flags),
  );
  for (const warning of taught.warnings) warn(warning);
  if (flags.json) return printJson(taught);
  const counts = Array.from({ length: 11 }, (_, at) => at + 1);
  console.log([...formatTable(reportRows(taught.groups), counts), '', ...reportNotes(taught)].join('\n'));
}

export function addTeachCommand(program: Command): void {
  program
    .command('teach')
    .description("learn a game's digits from recordings or from crops")
    .argument('[recordings...]', 'recordings of the game; about 45 s is enough')
    .option('--profile <dir>', 'the profile to teach; its font is replaced')
    .option('--labels <csv>', "use these labels, not the recording's own")
    .option('--from-countdown', 'use no labels: learn from the timer running down')
    .option('--samples <csv>', 'teach from crops, listed as file,value')
    .option('--font <dir>', 'where --samples writes the font')
    .option(...JSON_FLAG)
    .addHelpText(
      'after',
      examples(
        'bot teach recordings/first --profile my-game --from-countdown',
        'bot teach recordings/labelled --profile my-game',
        'bot teach --samples crops/teach.csv --font my-font',
      ),
    )
    .action(run);
}
