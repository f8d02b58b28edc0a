import type { Kit } from '../kit.ts';

export const kit: Kit = {
  bot: async () => (await import('./bot/index.ts')).monitorBot,
  async history() {
    const { OutcomeWriter } = await import('./outcome-files.ts');
    return (context) => new OutcomeWriter(context);
  },
  templateRules: async (dir) => (await import('./templates/rules.ts')).screenRules(dir),
  panel: async () => (await import('./panel.ts')).panel,
  addCommands: async (program) => (await import('./colours-command.ts')).addColoursCommand(program),
};
