import type { Command } from 'commander';
import { examples, JSON_FLAG } from '../options.ts';
import { formatTable, note, printJson } from '../output.ts';

async function run({ json }: { json?: boolean }): Promise<void> {
  const desktop = await (await import('../../live/desktop/open-desktop.ts')).openDesktop();
  const windows = await desktop.windows().finally(() => desktop.close());
  if (json) return printJson(windows.map(({ title, process, region }) => ({ title, process, region })));
  if (windows.length === 0) return note('No window is on show.');
  // Any program can set a title, which must not steer the terminal.
  const rows = windows.map(({ title, process, region: { x, y, width, height } }) => [
    [x, y, width, height].join(),
    process,
    title.replace(/\p{Cc}/gu, ' '),
  ]);
  console.log(formatTable([['Region', 'Program', 'Title'], ...rows]).join('\n'));
}

export function addWindowsCommand(program: Command): void {
  program
    .command('windows')
    .description("list the desktop's windows, for --window")
    .option(...JSON_FLAG)
    .addHelpText('after', examples('bot windows'))
    .action(run);
}
