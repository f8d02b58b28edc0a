import type { Command } from 'commander';
import { failureNotes, reportNotes, reportRows, withoutPixels } from '../../authoring/teach/describe.ts';
import type { Taught } from '../../authoring/teach/taught.ts';
import { InputError, RefusedError } from '../../core/errors.ts';
import { examples, JSON_FLAG } from '../options.ts';
import { formatTable, printJson, warn, withProgress } from '../output.ts';

interface Flags {
  profile?: string;
  labels?: string;
  fromCountdown?: boolean;
  auto?: boolean;
  classes?: string;
  samples?: string;
  font?: string;
  json?: boolean;
}

const USAGE = 'Use `bot teach REC --profile DIR`, or `bot teach --samples CSV --font DIR`.';

async function teachCrops(recordings: string[], { samples, font, classes, auto, ...flags }: Flags): Promise<Taught> {
  const target = font ?? classes;
  if (!samples || !target) throw new InputError('bot teach', '--samples and --font go together', USAGE);
  if (classes && (font || auto))
    throw new InputError('--classes', 'it takes no --font or --auto', 'Teach classes from a list of file,value.');
  if (recordings.length > 0 || flags.profile || flags.labels || flags.fromCountdown) {
    throw new InputError('--samples', 'it takes no recording, --profile, --labels or --from-countdown', USAGE);
  }
  if (auto) return (await import('../../authoring/teach/auto.ts')).teachSamplesUnlabelled(samples, target);
  const { teachClassesFromSamples, teachFromSamples } = await import('../../authoring/teach/from-samples.ts');
  return (classes ? teachClassesFromSamples : teachFromSamples)(samples, target);
}

async function teachProfile(recordings: string[], { profile, labels, fromCountdown, auto }: Flags): Promise<Taught> {
  if (recordings.length === 0) throw new InputError('bot teach', 'no recording was named', USAGE);
  if (!profile) throw new InputError('bot teach', '--profile is missing', USAGE);
  if (labels && fromCountdown) throw new InputError('--labels', '--from-countdown uses no labels', 'Give one of them.');
  if (auto && (labels || fromCountdown))
    throw new InputError('--auto', 'it takes no --labels or --from-countdown', 'Give one of them.');
  if (labels && recordings.length > 1) {
    throw new InputError('--labels', 'one file cannot label several recordings', 'Put a labels.csv in each.');
  }
  const { openFootage, teachFromLabels } = await import('../../authoring/teach/from-recordings.ts');
  const footage = await openFootage(recordings, profile);
  if (auto) return (await import('../../authoring/teach/auto.ts')).teachProfileUnlabelled(footage);
  if (!fromCountdown) return teachFromLabels(footage, labels);
  return (await import('../../authoring/teach/from-countdown.ts')).teachFromCountdown(footage);
}

async function run(recordings: string[], flags: Flags): Promise<void> {
  const taught = await withProgress('Learning the digits', () =>
    (flags.samples || flags.font || flags.classes ? teachCrops : teachProfile)(recordings, flags),
  );
  for (const warning of taught.warnings) warn(warning);
  const counts = Array.from({ length: 11 }, (_, at) => at + 1);
  const table = taught.groups.length > 0 ? [...formatTable(reportRows(taught.groups), counts), ''] : [];
  if (flags.json) printJson(withoutPixels(taught));
  else console.log([...table, ...reportNotes(taught)].join('\n'));
  if (taught.failures.length === 0) return;
  const nextStep =
    'Check those labels and that each box holds one thing, or teach from more crops like the failing ones.';
  throw new RefusedError(failureNotes(taught).join('\n'), nextStep);
}

export function addTeachCommand(program: Command): void {
  program
    .command('teach')
    .description("learn a game's digits or classes from recordings or from crops")
    .argument('[recordings...]', 'recordings of the game; about 45 s is enough')
    .option('--profile <dir>', 'the profile to teach; its font is replaced')
    .option('--labels <csv>', "use these labels, not the recording's own")
    .option('--auto', 'use no labels: a general text reader labels the crops')
    .option('--from-countdown', 'use no labels: learn from the timer running down')
    .option('--samples <csv>', 'teach from crops, listed as file,value')
    .option('--font <dir>', 'where --samples writes the font')
    .option('--classes <file>', 'take the values of --samples as classes, and write a classifier here')
    .option(...JSON_FLAG)
    .addHelpText(
      'after',
      examples(
        'bot teach recordings/first --profile my-game --auto',
        'bot teach recordings/first --profile my-game --from-countdown',
        'bot teach recordings/labelled --profile my-game',
        'bot teach --samples crops/teach.csv --font my-font',
        'bot teach --samples cards/teach.csv --classes my-game/classes/card.json',
      ),
    )
    .action(run);
}
