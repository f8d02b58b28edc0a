import { InputError } from '../../core/errors.ts';
import { suggest } from '../../files/suggest.ts';
import { percent } from '../../gate/reports/wording.ts';
import type { Profile } from '../../host/profile.ts';
import { editProfile } from '../../profile/edit.ts';
import { rememberFootage } from '../../profile/taught-footage.ts';
import { footageId } from '../../recording/manifest.ts';
import { TrialPool } from './trial-pool.ts';
import { type Changes, keysOf, type Outcome, openTrials, type Result, type Trials } from './trials.ts';

export interface TuneOptions {
  profile?: string;
  only?: string[];
  write?: boolean;
  onProgress?(doing: string): void;
}

export interface Proposal {
  setting: string;
  /** Null where the profile leaves it to the bot. */
  current: number | null;
  proposed: number | null;
  /** The values around the proposal that score as well on the held-out labels, or better. Null if it is not among those tried, or if those labels are not unseen. */
  margin: { from: number; to: number } | null;
  trials: { value: number; tuning: number; heldOut: number }[];
}

export interface TuneReport {
  version: 1;
  profile: string;
  heldOut: { before: number; after: number };
  /** False if the profile was taught or tuned on the held-out footage too. */
  heldOutIsUnseen: boolean;
  proposals: Proposal[];
  written: boolean;
}

type Attempt = (changes: Changes) => Promise<Outcome>;

const compare = (a: Result, b: Result): number => a.accuracy - b.accuracy || a.mean - b.mean;

/** The run of neighbours around `at` for which `holds` is true. */
function runAround(at: number, holds: boolean[]): { first: number; last: number } {
  let [first, last] = [at, at];
  while (holds[first - 1]) first--;
  while (holds[last + 1]) last++;
  return { first, last };
}

/** The middle of the longest run of best values, which leaves the most room on both sides. */
function safestOf(results: Result[]): number {
  const best = results.toSorted(compare).at(-1) as Result;
  const isBest = results.map((result) => compare(result, best) === 0);
  const runs = isBest.flatMap((good, at) => (good ? runAround(at, isBest) : []));
  const { first, last } = runs.reduce((a, b) => (b.last - b.first > a.last - a.first ? b : a));
  return (first + last) >> 1;
}

function currentValue({ settings }: Profile, path: string): number | null {
  const value = keysOf(path).reduce<unknown>(
    (parent, key) => (parent as Record<string, unknown> | undefined)?.[key],
    settings,
  );
  return typeof value === 'number' ? value : null;
}

function sweep(attempt: Attempt, changes: Changes, setting: string, values: number[]): Promise<Outcome[]> {
  return Promise.all(values.map((value) => attempt({ ...changes, [setting]: value })));
}

/** Takes the one change that helps most, and goes round again until none helps. A value that does no harm is left alone. */
async function search(attempt: Attempt, ladders: [string, number[]][]): Promise<Changes> {
  let changes: Changes = {};
  for (;;) {
    let best = { changes, result: (await attempt(changes)).tuning };
    for (const [setting, values] of ladders) {
      if (best.result.mean === 1) break;
      const results = (await sweep(attempt, changes, setting, values)).map(({ tuning }) => tuning);
      const at = safestOf(results);
      if (compare(results[at], best.result) > 0)
        best = { changes: { ...changes, [setting]: values[at] }, result: results[at] };
    }
    if (best.changes === changes) return changes;
    changes = best.changes;
  }
}

function laddersOf(profile: Profile, only: string[] | undefined): [string, number[]][] {
  const tunables = profile.definition.tunables?.(profile.settings) ?? {};
  const names = Object.keys(tunables);
  if (names.length === 0)
    throw new InputError(profile.file.path, 'its bot names nothing to tune', 'Give the bot `tunables`.');
  const unknown = only?.find((name) => !names.includes(name));
  if (unknown) throw new InputError('--only', `"${unknown}" cannot be tuned`, suggest(unknown, names));
  return (only ?? names).map((name) => [
    name,
    [...new Set([...tunables[name], currentValue(profile, name) ?? tunables[name][0]])].sort((a, b) => a - b),
  ]);
}

function rememberingAttempts(profile: Profile, pool: TrialPool, onProgress: TuneOptions['onProgress']): Attempt {
  const known = new Map<string, Promise<Outcome>>();
  let done = 0;
  const run = async (key: string, changes: Changes): Promise<Outcome> => {
    const outcome = await pool.run(changes);
    onProgress?.(`Trial ${++done} of ${known.size} so far, ${key || 'as it is'}: ${percent(outcome.tuning.accuracy)}`);
    return outcome;
  };
  return (changes) => {
    const real = Object.entries(changes).filter(([setting, value]) => value !== currentValue(profile, setting));
    const key = real
      .map((change) => change.join(' '))
      .sort()
      .join(', ');
    known.set(key, known.get(key) ?? run(key, changes));
    return known.get(key) as Promise<Outcome>;
  };
}

export async function tune(paths: string[], options: TuneOptions): Promise<TuneReport> {
  const trials = await openTrials(paths, options.profile);
  const ladders = laddersOf(trials.profile, options.only);
  const pool = new TrialPool(paths, trials);
  const attempt = rememberingAttempts(trials.profile, pool, options.onProgress);
  return propose(trials, ladders, attempt, options).finally(() => pool.close());
}

async function propose(
  { profile, splits, heldOutIsUnseen }: Trials,
  ladders: [string, number[]][],
  attempt: Attempt,
  options: TuneOptions,
): Promise<TuneReport> {
  const changes = await search(attempt, ladders);
  const [before, after] = [(await attempt({})).heldOut, (await attempt(changes)).heldOut];

  const proposalFor = async ([setting, values]: [string, number[]]): Promise<Proposal> => {
    const current = currentValue(profile, setting);
    const proposed = changes[setting] ?? current;
    const at = values.indexOf(proposed as number);
    // A setting that is left to the bot has no margin, so its values need not be tried again.
    const results = await sweep(attempt, changes, setting, at < 0 ? [] : values);
    const { first, last } = runAround(
      at,
      results.map(({ heldOut }) => compare(heldOut, after) >= 0),
    );
    const trials = results.map(({ tuning, heldOut }, index) => ({
      value: values[index],
      tuning: tuning.accuracy,
      heldOut: heldOut.accuracy,
    }));
    return {
      setting,
      current,
      proposed,
      margin: at < 0 || !heldOutIsUnseen ? null : { from: values[first], to: values[last] },
      trials,
    };
  };
  const proposals = await Promise.all(ladders.map(proposalFor));

  // A change that does worse on footage that it never saw has only learned the footage that it did see.
  const written = Boolean(options.write) && Object.keys(changes).length > 0 && compare(after, before) >= 0;
  if (written) {
    const used = splits.filter(({ tuning }) => tuning.length > 0).map(({ recording }) => recording);
    await rememberFootage(profile.file.dir, used);
    const tunedOn = [
      ...new Set([...(profile.settings.tunedOn ?? []), ...used.map(({ manifest }) => footageId(manifest))]),
    ];
    editProfile(profile.file.path, [
      ...Object.entries(changes).map(([path, value]) => ({ keys: keysOf(path), value })),
      { keys: ['tunedOn'], value: tunedOn },
    ]);
  }
  return {
    version: 1,
    profile: profile.file.dir,
    heldOut: { before: before.accuracy, after: after.accuracy },
    heldOutIsUnseen,
    proposals,
    written,
  };
}
