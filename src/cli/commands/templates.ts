import type { Command } from 'commander';
import type { Shot } from '../../authoring/pictures/stills.ts';
import { formatRect, formatSize } from '../../core/geometry.ts';
import type { CaptureOptions } from '../../kits/monitor/templates/capture.ts';
import type { StageFlags } from '../../live/run/open-stage.ts';
import { examples, integerBetween, JSON_FLAG, numberBetween, parseRegion } from '../options.ts';
import { formatTable, note, printJson, warn } from '../output.ts';
import { addPageOptions } from '../stage-options.ts';

interface Flags {
  profile: string;
  json?: boolean;
}

type CaptureFlags = Flags & StageFlags & Omit<CaptureOptions, 'also'> & { from?: string; at?: number; also?: string[] };

async function shotsFrom(paths: string[], atMs?: number): Promise<Shot[]> {
  const { shotFrom } = await import('../../authoring/pictures/stills.ts');
  const shots: Shot[] = [];
  for (const path of paths) shots.push(await shotFrom(path, atMs));
  return shots;
}

async function takeShot(flags: CaptureFlags): Promise<Shot> {
  if (flags.from !== undefined) return (await shotsFrom([flags.from], flags.at))[0];
  const { shotOfPage } = await import('../../authoring/pictures/stills.ts');
  const terminal = new (await import('../terminal.ts')).Terminal();
  return shotOfPage(flags.profile, flags, terminal).finally(() => terminal.close());
}

async function capture(name: string, flags: CaptureFlags): Promise<void> {
  const { captureTemplate } = await import('../../kits/monitor/templates/capture.ts');
  const also = await shotsFrom(flags.also ?? []);
  const captured = await captureTemplate(name, await takeShot(flags), { ...flags, also });
  const { replaced, path, region, sourceSize, warnings } = captured;
  note(`${replaced ? 'Replaced' : 'Wrote'} ${path}: ${formatRect(region)} of a ${formatSize(sourceSize)} screen.`);
  for (const warning of warnings) warn(warning);
  if (flags.json) printJson(captured);
}

async function colours(name: string, paths: string[], { profile, at }: Flags & { at?: number }): Promise<void> {
  const { teachColours } = await import('../../kits/monitor/templates/capture.ts');
  const taught = teachColours(name, await shotsFrom(paths, at), profile);
  note(`Examples of the colours of ${name}: ${taught.examples}.`);
  for (const warning of taught.warnings) warn(warning);
}

async function list({ profile, json }: Flags): Promise<void> {
  const templates = (await import('../../kits/monitor/templates/check.ts')).listTemplates(profile);
  if (json) return printJson(templates);
  if (templates.length === 0) return note(`${profile} has no templates. Add one with \`bot templates capture\`.`);
  const rows = templates.map(({ name, region, sourceSize, threshold, description }) => [
    name,
    region ? formatRect(region) : 'anywhere',
    formatSize(sourceSize),
    String(threshold),
    description,
  ]);
  console.log(formatTable([['Name', 'Region', 'Cut from', 'Threshold', 'Description'], ...rows]).join('\n'));
}

async function verify({ profile, json }: Flags): Promise<void> {
  const check = await (await import('../../kits/monitor/templates/check.ts')).verifyTemplates(profile);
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
    .description("cut and check the pictures that name a game's screens")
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
      .requiredOption('--profile <dir>', "the game's monitor profile")
      .addHelpText('after', examples(...uses.map((use) => `bot templates ${name} ${use}`)));
  const state = 'loading, main_menu, in_game, paused, victory, defeat or your own, with an optional .variant';
  const at = ['--at <ms>', 'the time of the frame in a recording', integerBetween(0, 2 ** 31)] as const;

  const captureCommand = add(
    'capture',
    'cut a template from an image, a recording or the live page; a new folder gets a profile',
    'victory --profile my-game --from won.png --region 690,760,540,70',
    'paused --profile my-game --from recordings/first --at 12000 --region 540,200,200,50',
  )
    .argument('<name>', state)
    .option('--from <path>', 'an image or a recording (default: the live page)')
    .option(...at)
    .option('--region <x,y,w,h>', "the part to keep, in the picture's own pixels (default: all of it)", parseRegion)
    .option('--also <images...>', 'more pictures of this screen; whatever differs in them is erased')
    .option('--anywhere', 'search the whole frame for it, and not only near its region')
    .option('--threshold <score>', 'the lowest score that counts (default: 0.75)', numberBetween(0, 1))
    .option('--description <text>', 'a note for people')
    .option(...JSON_FLAG);
  addPageOptions(captureCommand).action(capture);
  add(
    'colours',
    "teach a screen's hues, the backup for when no template matches",
    'in_game play/*.png --profile my-game',
  )
    .argument('<name>', state)
    .argument('<pictures...>', 'images of the whole screen, or a recording')
    .option(...at)
    .action(colours);
  add('list', 'show the templates', '--profile my-game')
    .option(...JSON_FLAG)
    .action(list);
  add('verify', 'check every file, and warn of templates that match each other', '--profile my-game')
    .option(...JSON_FLAG)
    .action(verify);
}
