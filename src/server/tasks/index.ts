import { analyse, mistakes, moment } from './analysis.ts';
import { approveRows, gate, grade, keepGrade, knownGrade, propose, teach } from './gate.ts';
import { kitRoute } from './kit-route.ts';
import { labels, saveLabels } from './labels.ts';
import { lookAlikes } from './look-alikes.ts';
import { codegen, createProfile } from './new-profile.ts';
import { editProfile, profile, tryProfile } from './profiles.ts';
import { frame, nameProfile, recording, thumbnail, workspace } from './recordings.ts';
import { session, sessions } from './sessions.ts';
import { cutTemplate } from './templates.ts';

/** The work that the server hands to other processes. Paths have been checked before they get here. */
const tasks = {
  analyse,
  approveRows,
  codegen,
  createProfile,
  cutTemplate,
  editProfile,
  frame,
  gate,
  grade,
  keepGrade,
  kitRoute,
  knownGrade,
  labels,
  lookAlikes,
  mistakes,
  moment,
  nameProfile,
  profile,
  propose,
  recording,
  saveLabels,
  session,
  sessions,
  teach,
  thumbnail,
  tryProfile,
  workspace,
};

export type Tasks = typeof tasks;
export const TASKS: Record<keyof Tasks, (input: never, onProgress: (share: number) => void) => unknown> = tasks;
