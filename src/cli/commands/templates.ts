import type { Command } from 'commander';
import type { Still } from '../../authoring/pictures/still.ts';
import type { CaptureOptions } from '../../authoring/pictures/template-rules.ts';
import type { TemplateStore } from '../../authoring/pictures/template-store.ts';
import { formatRect, formatSize } from '../../core/geometry.ts';
import type { StageFlags } from '../../live/run/open-stage.ts';
import { AT_FLAG, examples, JSON_FLAG, numberBetween, parseRegion } from '../options.ts';
import { formatTable, note, printJson, warn } from '../output.ts';
import { addPageOptions } from '../stage-options.ts';

interface Flags {
  profile: string;
  json?: boolean;
}

type CaptureFlags = Flags & StageFlags & Omit<CaptureOptions, 'also'> & { from?: string; at?: number; also?: string[] };

const storeOf = async (dir: string): Promise<TemplateStore> =>
  (await import('../../authoring/pictures/template-store.ts')).TemplateStore.open(dir);

async function stillOfOpenPage(flags: CaptureFlags): Promise<Still> {
  const { stillOfPage } = await import('../../authoring/pictures/page-still.ts');
  const terminal = new (await import('../terminal.ts')).Terminal();
  return stillOfPage(flags.profile, flags, terminal).finally(() => terminal.close());
}

async function capture(name: string, flags: CaptureFlags): Promise<void> {
  const { stillFrom, stillsFrom } = await import('../../authoring/pictures/file-still.ts');
  const [store, also] = [await storeOf(flags.profile), await stillsFrom(flags.also ?? [])];
  const still = await (flags.from === undefined ? stillOfOpenPage(flags) : stillFrom(flags.from, flags.at));
  const captured = await store.capture(name, still, { ...flags, also });
  const { replaced, path, region, sourceSize, warnings } = captured;
  note(`${replaced ? 'Replaced' : 'Wrote'} ${path}: ${formatRect(region)} of a ${formatSize(sourceSize)} screen.`);
  if (captured.earlier) note(`What it replaced is kept as ${captured.earlier}`);
  for (const warning of warnings) warn(warning);
  if (flags.json) printJson(captured);
}

async function list({ profile, json }: Flags): Promise<void> {
  const templates = (await storeOf(profile)).rules.list();
  if (json) return printJson(templates.map(({ keys: _, ...listed }) => listed));
  if (templates.length === 0) return note(`${profile} has no templates. Add one with \`bot templates capture\`.`);
  const rows = templates.map(({ name, region, sourceSize, threshold, description }) => [
    name,
    region ? formatRect(region) : 'anywhere',
    sourceSize ? formatSize(sourceSize) : '-',
    String(threshold ?? '-'),
    description ?? '',
  ]);
  console.log(formatTable([['Name', 'Region', 'Cut from', 'Threshold', 'Description'], ...rows]).join('\n'));
}

async function verify({ profile, json }: Flags): Promise<void> {
  const check = await (await storeOf(profile)).verify();
  const rows = check.templates.map(({ name, file, problem }) => [problem ? 'FAIL' : 'ok', name, problem ?? file]);
  if (json) printJson(check);
  else if (rows.length > 0) console.log(formatTable(rows).join('\n'));
  for (const warning of check.warnings) warn(warning);
  if (!check.passed) note('Restore each failed file, or make it again with `bot templates capture`.');
  process.exitCode = check.passed ? 0 : 1;
}

export function addTemplatesCommand(program: Command): void {
  const templates = program
    .command('templates')
    .description('cut and check the pictures that a bot looks for')
    .addHelpText(
      'after',
      examples(
        'bot templates capture victory --profile my-game --from won.png',
        'bot templates verify --profile my-game',
      ),
    );
  const add = (name: string, description: string, ...uses: string[]): Command =>
    templates
      .command(name)
      .description(description)
      .requiredOption('--profile <dir>', "the game's profile")
      .addHelpText('after', examples(...uses.map((use) => `bot templates ${name} ${use}`)));

  const captureCommand = add(
    'capture',
    'cut a template from an image, a recording or the live page; a new folder gets a profile',
    'victory --profile my-game --from won.png --region 690,760,540,70',
    'paused --profile my-game --from recordings/first --at 12000 --region 540,200,200,50',
  )
    .argument('<name>', 'what the bot calls it; for a screen, its state, with an optional .variant')
    .option('--from <path>', 'an image or a recording (default: the live page)')
    .option(...AT_FLAG)
    .option('--region <x,y,w,h>', "the part to keep, in the picture's own pixels (default: all of it)", parseRegion)
    .option('--also <images...>', 'more pictures of this screen; whatever differs in them is erased')
    .option('--anywhere', 'search the whole frame for it, and not only near its region')
    .option('--threshold <score>', 'the lowest score that counts (default: 0.75)', numberBetween(0, 1))
    .option('--description <text>', 'a note for people')
    .option(...JSON_FLAG);
  addPageOptions(captureCommand).action(capture);
  add('list', 'show the templates', '--profile my-game')
    .option(...JSON_FLAG)
    .action(list);
  add('verify', 'check every file, and warn of templates that match each other', '--profile my-game')
    .option(...JSON_FLAG)
    .action(verify);
}
