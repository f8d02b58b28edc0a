import type { Kit } from '../kit.ts';

export const kit: Kit = {
  bot: async () => (await import('./bot/index.ts')).tablesBot,
  async history() {
    const { TableHistoryWriter } = await import('./history/writer.ts');
    return (context) => new TableHistoryWriter(context);
  },
  pastSessions: async (dir) => (await import('./commands/history.ts')).roundHistory(dir),
  panel: async () => (await import('./panel.ts')).panel,
  async addCommands(program) {
    program.commandsGroup('The tables bot:');
    (await import('./commands/simulate.ts')).addSimulateCommand(program);
    (await import('./commands/backtest.ts')).addBacktestCommand(program);
  },
};
