import { type ReactElement, useEffect } from 'react';
import { WriteScript } from '../calibrate/write-script.tsx';
import { Tasks } from '../live/tasks.tsx';
import { count } from '../model/format.ts';
import { usePlace } from '../model/place.ts';
import { seek } from '../model/playback.ts';
import { useAnswer } from '../model/query.ts';
import { lineIn, locatorsOf, useProfilePath, useScriptWork, useVerdict } from '../model/script.ts';
import { analysis, profile, recording, shownFrame, sources } from '../model/studio.ts';
import type { ProfileInfo, Timeline } from '../model/types.ts';
import { Section } from '../parts/controls.tsx';
import { Loading, Problem } from '../parts/feedback.tsx';
import { FootageEnds, ScriptFailure } from '../parts/script-failure.tsx';
import { Coverage } from './coverage.tsx';
import { Editor } from './editor.tsx';
import { Locators } from './locators.tsx';
import { Pointed } from './pointed.tsx';
import { Repair } from './repair.tsx';
import { Steps } from './steps.tsx';

type Failure = NonNullable<NonNullable<Timeline['script']>['failure']>;

/** Of the locators that it names, or that its line does, the first that was not found. */
function locatorOf({ message, line, ms }: Failure): string | undefined {
  const at = lineIn(line);
  const code = sources.data?.find(({ name }) => name === at?.file)?.text.split('\n')[(at?.line ?? 0) - 1] ?? '';
  const told = /^.*(?= (?:is|are) now found)|waiting to [^:]*/.exec(message)?.[0];
  const names = (told ?? code).match(/[\p{L}\d_$]+/gu)?.filter((word) => locatorsOf(profile.data).includes(word)) ?? [];
  const isLost = (name: string): boolean =>
    (analysis.data?.readings[name]?.changes.findLast(([since]) => since <= ms)?.[1] ?? null) === null;
  return names.find(isLost) ?? names[0];
}

/** Goes to its frame and its line, and chooses the locator that it is about. */
function showFailure(failure: Failure): void {
  seek(failure.ms);
  useScriptWork.setState({ shownLine: lineIn(failure.line) });
  const field = locatorOf(failure);
  if (field) usePlace.setState({ field });
}

function Outcome({ info }: { info: ProfileInfo }): ReactElement {
  const { error } = useAnswer(analysis);
  const verdict = useVerdict();
  const { failure, newAction } = verdict ?? {};
  useEffect(() => {
    if (newAction) showFailure(newAction);
    else if (failure) showFailure(failure);
  }, [failure, newAction]);
  if (!verdict) return error ? <Problem text={error} /> : <Loading>Replaying the script</Loading>;
  if (newAction) return <FootageEnds at={newAction} />;
  if (!failure)
    return (
      <p className="good" role="status">
        {verdict.by
          ? `The script makes all ${count(verdict.steps, 'step')}, and does nothing else.`
          : 'The script gets through this footage with no failure.'}
      </p>
    );
  return (
    <ScriptFailure failure={failure} onShow={() => showFailure(failure)}>
      {(verdict.by || recording.data?.source === 'live') && <Repair key={info.stamp} info={info} />}
    </ScriptFailure>
  );
}

export function ScriptPanel({ info }: { info: ProfileInfo }): ReactElement {
  const opened = useAnswer(recording).data;
  const view = useAnswer(shownFrame).data?.moment?.view;
  useEffect(() => () => useScriptWork.setState({ pointing: null, shownLine: null }), []);
  if (info.problem)
    return (
      <div className="section">
        <Problem text={info.problem} />
      </div>
    );
  if (!info.isScript)
    return (
      <Section title="This profile's bot is not a script">
        <p className="muted">A script is a list of clicks and waits, which Reelbot can write from a play of yours.</p>
        {opened?.played && <WriteScript recording={opened.path} />}
      </Section>
    );
  return (
    <>
      <Pointed info={info} />
      <section className="section" aria-label="Result">
        <Outcome info={info} />
      </section>
      <Locators info={info} />
      {view && <Tasks view={view} />}
      <Coverage key={info.stamp} info={info} />
    </>
  );
}

/** The play's steps, beside the script's lines. */
export function StepsAndCode(): ReactElement | null {
  const path = useProfilePath();
  const files = useAnswer(sources).data;
  const { data: info, error } = useAnswer(profile);
  const problem = error ?? info?.problem;
  useEffect(() => void (problem && useScriptWork.setState({ shownLine: lineIn(problem, path) })), [problem]);
  if (!files?.length) return null;
  return (
    <>
      <Steps />
      <Editor path={path} files={files} />
    </>
  );
}
