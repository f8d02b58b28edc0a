import { type Command, Option } from 'commander';
import type { Tolerance } from '../../authoring/suggest/look-alikes.ts';
import { examples, JSON_FLAG, OTHER_PROFILE_FLAG } from '../options.ts';
import { printJson, warn, withProgress } from '../output.ts';

interface Flags {
  profile?: string;
  alike: Tolerance;
  accept?: boolean;
  json?: boolean;
}

async function accept(dir: string, { json }: Flags): Promise<void> {
  const accepted = (await import('../../authoring/suggest/accept.ts')).acceptSuggestions(dir);
  if (json) return printJson(accepted);
  console.log(`Wrote ${accepted.rows} accepted rows to ${accepted.file}.`);
  if (accepted.skipped > 0) console.log(`${accepted.skipped} of the pictures had no value, and have no label.`);
}

async function suggest(dir: string, { profile, alike, json }: Flags): Promise<void> {
  const { suggestLabels } = await import('../../authoring/suggest/suggest.ts');
  const suggested = await withProgress('Reading the look-alikes', () => suggestLabels(dir, profile, alike));
  const { file, sheet, pictures, unsure, leftOut } = suggested;
  if (leftOut > 0) warn(`${leftOut} crops fitted no group. The background may be moving: try --alike loose.`);
  if (json) return printJson(suggested);
  console.log(`${sheet} shows ${pictures} pictures, and ${pictures - unsure} of them have a suggested value.`);
  console.log(`Check each, correct or fill in the values in ${file}, and run this again with --accept.`);
}

export function addSuggestCommand(program: Command): void {
  program
    .command('suggest')
    .description('propose labels for a recording, for you to check and accept')
    .argument('<recording>', 'the recording to label')
    .option(...OTHER_PROFILE_FLAG)
    .addOption(
      new Option('--alike <how>', 'how alike the crops of one group are')
        .choices(['strict', 'normal', 'loose'])
        .default('normal'),
    )
    .option('--accept', 'make labels of the suggestions, as you have corrected them')
    .option(...JSON_FLAG)
    .addHelpText('after', examples('bot suggest recordings/monday', 'bot suggest recordings/monday --accept'))
    .action((dir: string, flags: Flags) => (flags.accept ? accept : suggest)(dir, flags));
}
