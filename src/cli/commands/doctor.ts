import type { Command } from 'commander';
import { formatSize, type Rect } from '../../core/geometry.ts';
import type { StageFlags } from '../../live/run/open-stage.ts';
import type { DesktopCheck, PageCheck, ToolCheck } from '../../tools/doctor.ts';
import { examples, JSON_FLAG } from '../options.ts';
import { colour, formatTable, printJson, withProgress } from '../output.ts';
import { addPageOptions, WINDOW_FLAG } from '../stage-options.ts';

const tidy = (value: number): number => Number(value.toFixed(2));
const describeBox = ({ x, y, width, height }: Rect): string =>
  `${tidy(width)}x${tidy(height)} at ${tidy(x)},${tidy(y)}`;

function toolLine({ name, ok, detail }: ToolCheck): string {
  return `${ok ? colour.green('ok     ') : colour.red('missing')}  ${name.padEnd(7)}  ${detail}`;
}

function pageLines({ canvases, box, wholePage, chosen, methods }: PageCheck): string[] {
  const canvasRows = canvases.map(({ selector, size, box: shown, frame, depth }) => [
    selector,
    formatSize(size),
    describeBox(shown),
    String(tidy(shown.width / size.width)),
    depth > 0 ? `iframe ${frame}` : 'the top page',
  ]);
  const methodRows = methods.map(({ method, tookMs, ageMs, problem }) =>
    problem ? [method, '', '', problem] : [method, `${tookMs} ms`, `${ageMs} ms`, ''],
  );
  return [
    '',
    ...formatTable([['Canvas', 'Pixels', 'On screen', 'Scale', 'In'], ...canvasRows]),
    '',
    ...formatTable([['Capture', 'Takes', 'Frame age', ''], ...methodRows], [1, 2]),
    '',
    `A run would take ${wholePage ? 'the whole page, which' : 'the element that'} is ${describeBox(box)}, by ${chosen.method}${chosen.reason ? `, as ${chosen.reason}` : ''}.`,
  ];
}

function desktopLines({ window, obstacles, sound }: DesktopCheck): string[] {
  return [
    '',
    ...(window ? [`A run would take the window of ${window.process} that is ${describeBox(window.region)}.`] : []),
    ...obstacles.map(({ cause, nextStep }) => `${colour.red('Warning:')} ${cause}. ${nextStep}`),
    sound,
  ];
}

async function run(flags: StageFlags & { profile?: string; json?: boolean }): Promise<void> {
  const [{ checkDesktop, checkPage, checkTools }, { Terminal }] = await Promise.all([
    import('../../tools/doctor.ts'),
    import('../terminal.ts'),
  ]);
  const tools = await withProgress('Starting each tool', checkTools);
  if (!flags.json) console.log(tools.map(toolLine).join('\n'));
  const desktop = await checkDesktop(flags.window);
  if (desktop && !flags.json) console.log(desktopLines(desktop).join('\n'));
  const terminal = new Terminal();
  const page = await checkPage(flags, terminal).finally(() => terminal.close());
  if (flags.json) printJson({ version: 1, tools, page, desktop });
  else if (page) console.log(pageLines(page).join('\n'));
  process.exitCode = tools.every(({ ok }) => ok) && !(desktop?.window && desktop.obstacles.length > 0) ? 0 : 1;
}

export function addDoctorCommand(program: Command): void {
  const command = program
    .command('doctor')
    .description('check the browser, ffmpeg and OCR; given a page, find its canvases and time each way of capture')
    .option('--profile <dir>', 'the profile whose page and regions to try');
  addPageOptions(command)
    .option(WINDOW_FLAG[0], 'also check what the system allows for the desktop window with this in its title')
    .option(...JSON_FLAG)
    .addHelpText('after', examples('bot doctor', 'bot doctor --url http://127.0.0.1:4400 --headless'))
    .action(run);
}
