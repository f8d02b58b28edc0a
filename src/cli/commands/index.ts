import type { Command } from 'commander';
import { addApproveCommand } from './approve.ts';
import { addArenaCommand } from './arena.ts';
import { addClipCommand } from './clip.ts';
import { addCodegenCommand } from './codegen.ts';
import { addDiffCommand } from './diff.ts';
import { addDoctorCommand } from './doctor.ts';
import { addExportCommand } from './export.ts';
import { addHistoryCommand } from './history.ts';
import { addImportCommand } from './import.ts';
import { addInitCommand } from './init.ts';
import { addInspectCommand } from './inspect.ts';
import { addLicenseCommand } from './license.ts';
import { addLiveCommand } from './live.ts';
import { addMatchCommand } from './match.ts';
import { addReadCommand } from './read.ts';
import { addRecordCommand } from './record.ts';
import { addRepairCommand } from './repair.ts';
import { addReplayCommand } from './replay.ts';
import { addStressCommand } from './stress.ts';
import { addSuggestCommand } from './suggest.ts';
import { addTeachCommand } from './teach.ts';
import { addTemplatesCommand } from './templates.ts';
import { addTuneCommand } from './tune.ts';
import { addUiCommand } from './ui.ts';
import { addWindowsCommand } from './windows.ts';

/** In the order that help lists them. A command imports its work only when it runs, which keeps startup quick. */
export const COMMAND_GROUPS: Record<string, ((program: Command) => void)[]> = {
  'From a game to a live bot:': [
    addInitCommand,
    addRecordCommand,
    addCodegenCommand,
    addImportCommand,
    addTeachCommand,
    addSuggestCommand,
    addApproveCommand,
    addReplayCommand,
    addLiveCommand,
    addHistoryCommand,
    addRepairCommand,
    addUiCommand,
  ],
  'Still pictures:': [addReadCommand, addMatchCommand, addTemplatesCommand, addInspectCommand],
  'Recordings and profiles:': [addClipCommand, addExportCommand, addDiffCommand, addStressCommand, addTuneCommand],
  'Other commands:': [addArenaCommand, addDoctorCommand, addWindowsCommand, addLicenseCommand],
};
