import { Wrench } from 'lucide-react';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import { CostOfLearning } from '../calibrate/recording-choice.tsx';
import { call } from '../model/api.ts';
import { count } from '../model/format.ts';
import { did, inTurn } from '../model/history.ts';
import { usePlace } from '../model/place.ts';
import { useAction, useCall } from '../model/query.ts';
import { refresh } from '../model/studio.ts';
import type { ProfileInfo, ShownRepair } from '../model/types.ts';
import { Loading, Problem } from '../parts/feedback.tsx';

function Scene({ caption, picture }: { caption: string; picture: string | null }): ReactElement | null {
  return picture ? (
    <figure>
      <img src={picture} alt="" />
      <figcaption className="muted">{caption}</figcaption>
    </figure>
  ) : null;
}

function Change({
  change: { kind, locator, before, after, was, now },
}: {
  change: ShownRepair['changes'][number];
}): ReactElement {
  return (
    <div className="card padded stack">
      <b>
        {locator} {kind === 'broke' ? 'broke' : 'is a new pop-up'}
      </b>
      <div className="scenes">
        <Scene caption="Before" picture={was} />
        <Scene caption="Now" picture={now} />
      </div>
      {before && <del className="mono muted">{before}</del>}
      <ins className="mono">{after}</ins>
    </div>
  );
}

/** What `bot repair` proposes for the recording on show. Nothing is written until the user agrees. */
export function Repair({ info }: { info: ProfileInfo }): ReactElement {
  const recording = usePlace((place) => place.recording);
  const [asked, ask] = useState<{ candidate?: number } | null>(null);
  const { data, error, loading } = useCall('repair', asked && { profile: info.path, recording, ...asked });
  const [writing, start] = useAction(asked);
  const section = useRef<HTMLElement>(null);
  useEffect(() => void (data && section.current?.scrollIntoView({ block: 'nearest' })), [data]);
  const write = ({ id }: ShownRepair): Promise<void> =>
    start(() =>
      inTurn(async () => {
        const { change } = await call('takeRepair', { id });
        did(`the repair of ${info.path}`, { kind: 'files', change });
        refresh();
      }),
    );
  if (!asked)
    return (
      <button type="button" onClick={() => ask({})}>
        <Wrench /> Look for a mend
      </button>
    );
  return (
    <section ref={section} className="stack repair" aria-label="Repair">
      {loading && <Loading>Trying mends on each recording</Loading>}
      <Problem text={error ?? writing.error ?? (data?.problem && `${data.problem}.`)} />
      <Problem tone="warn" text={data?.warnings.join('\n')} />
      {data?.changes.map((change) => (
        <Change key={`${change.locator} ${change.recording}`} change={change} />
      ))}
      {data?.moved.map(({ locator, from, to }) => (
        <p key={locator}>
          {locator} moved from {from.x},{from.y} to {to.x},{to.y}, and is still found.
        </p>
      ))}
      {data?.choice && (
        <>
          <p>
            Which of these is <b>{data.choice.locator}</b> now? The likeliest comes first.
          </p>
          <div className="scenes">
            <Scene caption="Before" picture={data.choice.was} />
            {data.choice.candidates.map(({ code, now }, candidate) => (
              <button key={now} type="button" onClick={() => ask({ candidate })}>
                <img src={now} alt="" />
                <span className="mono">{code}</span>
              </button>
            ))}
          </div>
        </>
      )}
      {data && data.changes.length > 0 && data.passing.length > 0 && (
        <p className="good">With this, the script passes on {data.passing.join(', ')}.</p>
      )}
      {data && data.cutFrom.length > 0 && <CostOfLearning info={info} from={data.cutFrom} />}
      <div className="row">
        {data && data.changes.length > 0 && (
          <button type="button" className="primary" disabled={writing.loading} onClick={() => write(data)}>
            Write {count(data.changes.length, 'change')}
          </button>
        )}
        <button type="button" onClick={() => ask(null)}>
          Cancel
        </button>
      </div>
    </section>
  );
}
