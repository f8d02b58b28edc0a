import type { ReactElement } from 'react';
import { useDraft } from '../calibrate/draft.ts';
import { STEPS } from '../calibrate/step.tsx';
import { panelsOf } from '../kits/registry.ts';
import { call } from '../model/api.ts';
import { nameProfile } from '../model/library.ts';
import { ask } from '../model/notice.ts';
import type { Place } from '../model/place.ts';
import { go, usePlace } from '../model/place.ts';
import { useAnswer } from '../model/query.ts';
import { needs, workspace } from '../model/studio.ts';
import type { Need, ProfileInfo } from '../model/types.ts';
import { Message } from '../parts/feedback.tsx';

interface Todo {
  text: string;
  place: Partial<Place>;
}

const inStep = (text: string, step: string): Todo => ({ text, place: { view: 'calibrate', step } });

/** What the page itself can see is missing from the profile. */
function useSetUp(info: ProfileInfo): Todo[] {
  const { boxes, content } = useDraft(info);
  const { readsNumbers, missing } = panelsOf(info.bot).calibration ?? {};
  const box = boxes.find(({ rect, optional }) => !rect && !optional);
  // A bot that runs with none may go by words or colours.
  const needsPicture =
    info.problem !== null && info.templates.names.length > 0 && info.templates.cut.length === 0 && !readsNumbers;
  return [
    ...(box ? [inStep(`Draw the ${box.title.toLowerCase()}`, STEPS.regions)] : []),
    ...(needsPicture ? [inStep('Cut the pictures that the bot looks for', STEPS.templates)] : []),
    ...(missing?.(content) ?? []).map(({ text, step }) => inStep(text, step)),
  ];
}

function todoOf({ kind, text, recording, field }: Need, profile: string): Todo {
  const isElsewhere = recording !== undefined && recording !== usePlace.getState().recording;
  const there = isElsewhere ? { recording, profile, ms: 0 } : {};
  const words = isElsewhere ? `${text}, in ${recording}` : text;
  if (kind === 'footage') return { text, place: { view: 'recordings' } };
  if (kind === 'labels') return { text: words, place: { ...there, view: 'label', field } };
  if (kind !== 'cannotRun') return { text: words, place: { ...there, view: 'calibrate', step: STEPS[kind] } };
  if (/not been taught/.test(text)) return inStep('Teach it to read', STEPS.teach);
  return inStep(
    text.split('\n')[0].replace(/^.*?: /, 'Mend this: '),
    /picture|template|\.png/.test(text) ? STEPS.templates : STEPS.regions,
  );
}

/** A recording that names no profile gets this one, if the user agrees. */
async function mayUse(recording: string | undefined, profile: string): Promise<boolean> {
  const listed = workspace.data?.recordings.find(({ path }) => path === recording);
  if (!recording || !listed || !('profile' in listed) || listed.profile) return true;
  const agrees = await ask({
    title: `Test on ${recording}?`,
    text: `It names no profile that is here, and seems to be of the same game.\nIf it is, ${profile} is written into it, so that \`bot replay\` uses that too.`,
    yes: 'Use this recording',
    picture: await call('thumbnail', { recording }).catch(() => undefined),
  });
  if (agrees) await nameProfile(recording, profile);
  return agrees;
}

/** What is still missing for a pass, each with a link to where it is done. */
export function Needs({ info }: { info: ProfileInfo }): ReactElement | null {
  const { data, error, loading } = useAnswer(needs);
  const setUp = useSetUp(info);
  if (info.whyNotActing === null || (!data && !error)) return null;
  const rest = (data ?? []).filter(
    ({ kind, text }) => kind !== 'cannotRun' || setUp.length === 0 || /not been taught/.test(text),
  );
  const [first, ...later] = [...setUp, ...rest.map((need) => todoOf(need, info.path))];
  const follow = async ({ place }: Todo): Promise<void> => {
    if (await mayUse(place.recording, info.path)) go(place);
  };
  const link = (todo: Todo): ReactElement => (
    <button key={todo.text} type="button" className="link" onClick={() => follow(todo)}>
      {todo.text}
    </button>
  );
  return (
    <section className="needs" aria-label="Missing for a pass" aria-busy={loading}>
      <span className="muted">Next, for a pass:</span>
      {first ? link(first) : <Message text={error ?? ''} />}
      {later.length > 0 && (
        <details>
          <summary className="muted">{later.length} more</summary>
          {later.map(link)}
        </details>
      )}
    </section>
  );
}
