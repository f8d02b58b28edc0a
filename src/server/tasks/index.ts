import { beginAnalysis, mistakes, moment, timeline } from './analysis.ts';
import { swapFiles } from './file-changes.ts';
import { footage } from './footage.ts';
import { crops, frame, thumbnail } from './frames.ts';
import { approveRows, gate, grade, keepGrade, knownGrade, propose, teach } from './gate.ts';
import { kitRoute } from './kit-route.ts';
import { changeLabels, labels } from './labels.ts';
import {
  clip,
  deleted,
  deleteRecording,
  exportSpan,
  importUpload,
  purgeRecording,
  renameRecording,
  restoreRecording,
} from './library.ts';
import { lookAlikes } from './look-alikes.ts';
import { needs } from './needs.ts';
import { codegen, createProfile } from './new-profile.ts';
import { editProfile, profile, tryProfile } from './profiles.ts';
import { filesStamp, nameProfile, recording, workspace } from './recordings.ts';
import { coverage, repair, takeRepair } from './script/checks.ts';
import { matchesOf } from './script/matches.ts';
import { pointAt, writePointed } from './script/pointing.ts';
import { saveSource, sources } from './script/source.ts';
import { playSteps } from './script/steps.ts';
import { session, sessions } from './sessions.ts';
import { cutChecked } from './templates.ts';

/** The work that the server hands to other processes. Paths have been checked before they get here. */
const tasks = {
  approveRows,
  beginAnalysis,
  changeLabels,
  clip,
  codegen,
  coverage,
  createProfile,
  crops,
  cutChecked,
  deleteRecording,
  deleted,
  editProfile,
  exportSpan,
  filesStamp,
  footage,
  frame,
  gate,
  grade,
  importUpload,
  keepGrade,
  kitRoute,
  knownGrade,
  labels,
  lookAlikes,
  matchesOf,
  mistakes,
  moment,
  nameProfile,
  needs,
  playSteps,
  pointAt,
  profile,
  propose,
  purgeRecording,
  recording,
  renameRecording,
  repair,
  restoreRecording,
  saveSource,
  session,
  sessions,
  sources,
  swapFiles,
  takeRepair,
  teach,
  thumbnail,
  timeline,
  tryProfile,
  workspace,
  writePointed,
};

export type Tasks = typeof tasks;
export const TASKS: Record<keyof Tasks, (input: never, onProgress: (share: number) => void) => unknown> = tasks;
