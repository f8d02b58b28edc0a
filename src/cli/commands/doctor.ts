import type { Command } from 'commander';
import { formatSize, type Rect } from '../../core/geometry.ts';
import type { StageFlags } from '../../live/run/open-stage.ts';
import type { PageCheck, ToolCheck } from '../../tools/doctor.ts';
import { examples, JSON_FLAG } from '../options.ts';
import { colour, formatTable, printJson, withProgress } from '../output.ts';
import { addPageOptions } from '../stage-options.ts';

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

async function run(flags: StageFlags & { profile?: string; json?: boolean }): Promise<void> {
  const [{ checkPage, checkTools }, { Terminal }] = await Promise.all([
    import('../../tools/doctor.ts'),
    import('../terminal.ts'),
  ]);
  const tools = await withProgress('Starting each tool', checkTools);
  if (!flags.json) console.log(tools.map(toolLine).join('\n'));
  const terminal = new Terminal();
  const page = await checkPage(flags, terminal).finally(() => terminal.close());
  if (flags.json) printJson({ version: 1, tools, page });
  else if (page) console.log(pageLines(page).join('\n'));
  process.exitCode = tools.every(({ ok }) => ok) ? 0 : 1;
}

export function addDoctorCommand(program: Command): void {
  const command = program
    .command('doctor')
    .description('check the browser, ffmpeg and OCR; given a page, find its canvases and time each way of capture')
    .option('--profile <dir>', 'the profile whose page and regions to try');
  addPageOptions(command)
    .option(...JSON_FLAG)
    .addHelpText('after', examples('bot doctor', 'bot doctor --url http://127.0.0.1:4400 --headless'))
    .action(run);
}
