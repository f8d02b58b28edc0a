import type { ReactElement } from 'react';
import { call } from '../model/api.ts';
import { freeName } from '../model/format.ts';
import { beforeUndo, did } from '../model/history.ts';
import { complain, tell } from '../model/notice.ts';
import { go } from '../model/place.ts';
import { useAction, useAnswer } from '../model/query.ts';
import { refresh, workspace } from '../model/studio.ts';
import { Problem } from '../parts/feedback.tsx';

/** Writes a script of the play in a recording, in a new profile, and opens the recording with it. */
export function WriteScript({ recording }: { recording: string }): ReactElement {
  const profiles = useAnswer(workspace).data?.profiles ?? [];
  const [{ error, loading }, start] = useAction();
  const write = (): Promise<void> =>
    start(async () => {
      const profile = freeName('profiles/script', profiles);
      const { script, unsure, repeatsPlay, change } = await beforeUndo(call('codegen', { profile, recording }));
      did(`the writing of ${script}`, { kind: 'files', change, made: profile });
      const marked = unsure.length > 0 ? ` It is unsure of step ${unsure.join(', ')}: see its comments.` : '';
      if (repeatsPlay) tell(`Wrote ${script}, which repeats your play.${marked}`);
      else complain(`Wrote ${script}, but it does not repeat your play.${marked}`);
      go({ view: 'script', recording, profile, field: '', ms: 0 });
      refresh();
    });
  return (
    <>
      <button type="button" onClick={write} disabled={loading}>
        {loading ? 'Writing the script…' : 'Write a script of this play'}
      </button>
      <Problem text={error} />
    </>
  );
}
