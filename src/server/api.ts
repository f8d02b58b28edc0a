import { z } from 'zod';
import { rectSchema } from '../api/schemas.ts';
import { checkShape } from '../files/schema.ts';
import { checkDestination } from '../recording/destination.ts';
import { profilePath as profile, workspacePath } from './paths.ts';
import { recordingPlace } from './places.ts';
import type { Runs } from './runs.ts';
import { dropUpload, uploadFolder } from './uploads.ts';
import type { TaskInput, TaskName, TaskOutput, Workers } from './workers.ts';
import { dataFolder } from './workspace.ts';

const RECORDING_FPS = 10;
const FLIGHT_BUDGET_MB = 500;

interface Context {
  runs: Runs;
  workers: Workers;
  /** Aborted when the page no longer wants the answer. */
  signal: AbortSignal;
}

interface Route<Input, Output> {
  input: z.ZodType<unknown, Input>;
  run(input: never, context: Context): Output | Promise<Output>;
}

function route<Shape extends z.ZodRawShape, Output>(
  shape: Shape,
  run: (input: z.output<z.ZodObject<Shape>>, context: Context) => Output | Promise<Output>,
): Route<z.input<z.ZodObject<Shape>>, Output> {
  return { input: z.object(shape), run };
}

function quick<Name extends TaskName>(name: Name): (input: TaskInput<Name>, at: Context) => Promise<TaskOutput<Name>> {
  return (input, { workers }) => workers.quick(name, input);
}

function onLocators<Name extends TaskName>(
  name: Name,
): (input: TaskInput<Name>, at: Context) => Promise<TaskOutput<Name>> {
  return (input, { workers }) => workers.onLocators(name, input);
}

const recording = workspacePath;
const recordings = z.array(recording).min(1);
const ms = z.number().min(0);
const side = z.int().min(1).max(16_384);
const edits = z.array(z.object({ path: z.array(z.union([z.string(), z.int()])).min(1), value: z.json().optional() }));
const label = z.object({
  field: z.string().min(1),
  fromMs: z.number(),
  toMs: z.number(),
  value: z.string().trim().min(1),
  others: z.record(z.string(), z.string()),
});
const id = z.uuid();
const size = z.object({ width: side, height: side });
const span = { recording, out: workspacePath, from: ms, to: ms, profile: profile.optional() };
const cut = { profile, recording, ms, name: z.string(), region: rectSchema, hidden: z.array(z.int().min(0)) };
const pointing = { profile, recording, ms, at: z.object({ x: z.int().min(0), y: z.int().min(0) }) };
const stage = {
  url: z.url({ protocol: /^https?$/, error: 'Start it with https:// or http://.' }).optional(),
  duration: z.number().min(0.1).max(1e7).optional(),
  headless: z.boolean().optional(),
};

const ROUTES = {
  workspace: route({}, quick('workspace')),
  recording: route({ recording }, quick('recording')),
  thumbnail: route({ recording }, quick('thumbnail')),
  frame: route({ recording, ms }, quick('frame')),
  crops: route(
    { recording, size, places: z.array(z.object({ ms, region: rectSchema })).max(200) },
    (input, { workers, signal }) => workers.job('crops', input, signal),
  ),
  filesStamp: route({ recordings: z.array(recording), profiles: z.array(workspacePath) }, quick('filesStamp')),
  import: route(
    {
      upload: id,
      name: z.string().max(200),
      isPictures: z.boolean(),
      fps: z.number().min(0.01).max(1000).optional(),
      compact: z.boolean().optional(),
    },
    ({ upload, ...input }, { workers, signal }) =>
      workers.job('importUpload', { ...input, folder: uploadFolder(upload) }, signal).finally(() => dropUpload(upload)),
  ),
  dropUpload: route({ upload: id }, ({ upload }) => dropUpload(upload)),
  clip: route(span, (input, { workers }) => workers.job('clip', input)),
  export: route({ ...span, overlays: z.boolean() }, (input, { workers }) => workers.job('exportSpan', input)),
  renameRecording: route({ recording, to: workspacePath, isBack: z.boolean().optional() }, quick('renameRecording')),
  deleteRecording: route({ recording, id: id.optional() }, quick('deleteRecording')),
  deleted: route({}, quick('deleted')),
  restoreRecording: route({ id }, quick('restoreRecording')),
  purgeRecording: route({ id }, quick('purgeRecording')),
  nameProfile: route({ recording, profile }, quick('nameProfile')),

  beginAnalysis: route({ recording, profile }, (input, { workers, signal }) => workers.beginAnalysis(input, signal)),
  timeline: route({ analysis: z.string() }, async ({ analysis }, { workers }) =>
    (await workers.analysis(analysis)).run('timeline', {}),
  ),
  moment: route({ analysis: z.string(), frame: z.int().min(0) }, async ({ analysis, frame }, { workers }) =>
    (await workers.analysis(analysis)).run('moment', { frame }),
  ),
  mistakes: route({ analysis: z.string() }, async ({ analysis }, { workers }) =>
    (await workers.analysis(analysis)).run('mistakes', {}),
  ),

  labels: route({ recording }, quick('labels')),
  changeLabels: route(
    {
      recording,
      revision: z.string().optional(),
      removed: z.array(label),
      added: z.array(label),
      profile: profile.optional(),
    },
    quick('changeLabels'),
  ),
  needs: route({ profile, recording }, quick('needs')),
  footage: route({ profile, recording }, quick('footage')),
  lookAlikes: route(
    {
      recording,
      size,
      fields: z.array(z.object({ name: z.string(), region: rectSchema })).min(1),
      tolerance: z.enum(['strict', 'normal', 'loose']),
      within: z.array(label.pick({ field: true, fromMs: true, toMs: true })).optional(),
      areScenes: z.boolean().optional(),
      suggest: z.boolean().optional(),
    },
    (input, { workers, signal }) => workers.job('lookAlikes', input, signal),
  ),

  profile: route({ profile }, quick('profile')),
  createProfile: route({ profile, bot: z.string(), recording }, quick('createProfile')),
  codegen: route({ profile, recording }, (input, { workers }) => workers.job('codegen', input)),
  editProfile: route({ profile, edits, expected: edits.optional() }, quick('editProfile')),
  tryProfile: route({ profile, edits, recording, ms }, quick('tryProfile')),
  cutChecked: route(cut, quick('cutChecked')),
  swapFiles: route({ change: id, isRedo: z.boolean().optional() }, quick('swapFiles')),
  teach: route(
    { profile, recordings, fromCountdown: z.boolean(), auto: z.boolean().optional() },
    (input, { workers }) => workers.job('teach', input),
  ),
  propose: route({ profile, recording }, (input, { workers, signal }) => workers.job('propose', input, signal)),
  approve: route({ recording, rows: z.array(label) }, quick('approveRows')),
  gate: route({ profile, recordings }, (input, { workers }) => workers.job('gate', input)),
  grade: route({ profile, recording }, async (input, { workers, signal }) => {
    const known = await workers.quick('knownGrade', input);
    if (known.grade) return known.grade;
    const grade = await workers.job('grade', input, signal);
    await workers.quick('keepGrade', { stamp: known.stamp, grade });
    return grade;
  }),

  sources: route({ profile }, quick('sources')),
  saveSource: route({ profile, name: z.string(), text: z.string(), revision: z.string() }, quick('saveSource')),
  playSteps: route({ profile, recording }, onLocators('playSteps')),
  matches: route({ profile, recording, ms, locator: z.string() }, onLocators('matchesOf')),
  pointAt: route(pointing, onLocators('pointAt')),
  writePointed: route(
    { ...pointing, locator: z.string(), as: z.enum(['new', 'look', 'only']) },
    onLocators('writePointed'),
  ),
  repair: route({ profile, recording, candidate: z.int().min(0).optional() }, (input, { workers, signal }) =>
    workers.job('repair', input, signal),
  ),
  takeRepair: route({ id }, quick('takeRepair')),
  coverage: route({ profile, recording }, (input, { workers, signal }) => workers.job('coverage', input, signal)),

  sessions: route({}, quick('sessions')),
  session: route({ session: workspacePath, whole: z.boolean().optional() }, quick('session')),

  record: route(
    { ...stage, out: workspacePath, profile: profile.optional(), compact: z.boolean().optional() },
    (options, { runs }) => {
      const out = recordingPlace(options.out);
      checkDestination(out, false);
      runs.startRecording({ ...options, out, fps: RECORDING_FPS });
    },
  ),
  live: route({ ...stage, profile, act: z.boolean(), record: workspacePath.optional() }, (options, { runs }) => {
    const record = options.record && recordingPlace(options.record);
    void runs.startLive({ ...options, record, data: dataFolder(), flightBudget: FLIGHT_BUDGET_MB });
  }),
  ready: route({}, (_, { runs }) => runs.current().ready()),
  stop: route({}, (_, { runs }) => runs.current().stop()),
  command: route({ command: z.object({ name: z.string() }).catchall(z.json()) }, ({ command }, { runs }) => {
    runs.command(command);
  }),
  commandLine: route({ line: z.string().max(1000) }, ({ line }, { runs }) => ({ refusal: runs.command(line) })),
  picture: route({}, (_, { runs }) => runs.picture()),
};

/** What each `POST /api/<name>` takes and gives. The page is typed from this. */
export type Api = {
  [Name in keyof typeof ROUTES]: (typeof ROUTES)[Name] extends Route<infer Input, infer Output>
    ? { input: Input; output: Output }
    : never;
};

export async function answer(name: string, body: unknown, context: Context): Promise<unknown> {
  if (!Object.hasOwn(ROUTES, name)) return context.workers.quick('kitRoute', { name, body });
  const { input, run } = ROUTES[name as keyof typeof ROUTES] as Route<unknown, unknown>;
  return run(checkShape(name, input, body) as never, context);
}
