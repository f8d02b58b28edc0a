import type { Command } from 'commander';
import { examples, PORT_FLAG } from '../options.ts';
import { note } from '../output.ts';

async function run({ port, window }: { port: number; window?: boolean }): Promise<void> {
  const [{ startServer }, { Terminal }] = await Promise.all([
    import('../../server/server.ts'),
    import('../terminal.ts'),
  ]);
  const server = await startServer(port);
  const terminal = new Terminal();
  let closeWindow: (() => Promise<void>) | undefined;
  try {
    const { promise: ended, end } = ending();
    terminal.onInterrupt(end);
    console.log(server.url);
    note(`The workspace is ${process.cwd()}. Ctrl-C stops the server, and any run with it.`);
    const onWindowClosed = (): void => {
      if ((server.runs.snapshot()?.phase ?? 'ended') === 'ended') end();
      else note('The window is closed and the run goes on. Open the address above to see it again.');
    };
    if (window)
      closeWindow = await (await import('../../server/window.ts')).openWindow(server.url, onWindowClosed, note);
    await ended;
  } finally {
    await server.close();
    await closeWindow?.();
    terminal.close();
  }
}

function ending(): { promise: Promise<void>; end(): void } {
  let end = (): void => {};
  const promise = new Promise<void>((resolve) => {
    end = resolve;
  });
  return { promise, end };
}

export function addUiCommand(program: Command): void {
  program
    .command('ui')
    .description('see, label, calibrate and run, in one window; it prints the address to open')
    .option(...PORT_FLAG, 0)
    .option('--window', 'open it as a desktop window')
    .addHelpText('after', examples('bot ui --window', 'bot ui --port 4500'))
    .action(run);
}
