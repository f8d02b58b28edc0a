import { groupBy } from '../../core/lists.ts';
import type { Gap } from '../../gate/pass-rules.ts';
import { gapsIn, whyNotActing } from '../../gate/pass-rules.ts';
import type { Evidence } from '../../profile/pass.ts';
import { asHttpError } from '../http.ts';
import { evidenceIfRight } from './evidence.ts';
import { footage } from './footage.ts';
import { botAt } from './known-bot.ts';
import { recordingAt } from './recordings.ts';

/** Something that stands between a profile and its pass. */
export interface Need {
  kind: 'cannotRun' | 'footage' | 'labels' | 'actions' | 'gate';
  text: string;
  /** Where to see to it, if not in the recording on show. */
  recording?: string;
  field?: string;
}

const GAP_WORDS = {
  unlabelled: 'Label',
  thin: 'Label at least half of the frames of',
  oneValue: 'Label a second value of',
};

function needsOf(gaps: Gap[], recording: string): Need[] {
  const told = new Set<string>();
  return gaps.flatMap(({ kind, fields }): Need[] => {
    if (kind === 'noSteps' && recordingAt(recording).wasActedOn)
      return [{ kind: 'actions', text: 'Approve what the script did', recording }];
    if (kind === 'noSteps') return [{ kind: 'footage', text: 'Record yourself playing what the script should do' }];
    if (kind === 'noTask')
      return fields.map((task) => ({ kind: 'footage', text: `Record yourself doing the task ${task}` }));
    if (kind === 'noActions')
      return [{ kind: 'actions', text: 'Approve what the bot does, or label an action', recording }];
    const families = groupBy(
      fields.filter((field) => !told.has(field)),
      (field) => field.replace(/^[^.]*\./, ''),
    );
    for (const field of fields) told.add(field);
    return [...families.values()].map(([field, ...others]) => {
      const text = `${GAP_WORDS[kind]} ${field}${others.length > 0 ? ` and ${others.length} like it` : ''}`;
      return { kind: 'labels', text, recording, field };
    });
  });
}

/** In the order in which to see to them. None is left once the profile may act. */
export async function needs({ profile, recording }: { profile: string; recording: string }): Promise<Need[]> {
  const loaded = await botAt(profile).catch((error) => asHttpError(error).message);
  if (typeof loaded === 'string') return [{ kind: 'cannotRun', text: loaded }];
  if (whyNotActing(loaded) === null) return [];
  const untaught = (await footage({ profile, recording })).filter(({ taughtFrom }) => !taughtFrom);
  if (untaught.length === 0)
    return [{ kind: 'footage', text: 'Record or import more footage, as what taught a profile cannot also test it' }];
  const scored = untaught.filter(
    ({ labelled, played, path, profile }) =>
      // A play needs no labels, so nothing has yet tied it to a script's profile.
      (played && loaded.bot.script) || ((labelled || played) && (path === recording || profile !== null)),
  );
  const evidence: Evidence[] = [];
  // In turn, so that only one recording's labels are held at a time.
  for (const { path } of scored) evidence.push(await evidenceIfRight(loaded, recordingAt(path)));
  const gaps = gapsIn(loaded, evidence);
  const { path } = (loaded.bot.script && scored.find(({ played }) => played)) || untaught[0];
  return [...needsOf(gaps, path), { kind: 'gate', text: 'Pass the gate', recording: path }];
}
