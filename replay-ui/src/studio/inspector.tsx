import { type ReactElement, useState } from 'react';
import { panelsOf } from '../kits/registry.ts';
import { Tasks } from '../live/tasks.tsx';
import { partOf } from '../model/fields.ts';
import { formatTime, inWords } from '../model/format.ts';
import { go, usePlace } from '../model/place.ts';
import { happeningsOf, seekFrom } from '../model/playback.ts';
import { useAnswer } from '../model/query.ts';
import { lastAtOrBefore } from '../model/search.ts';
import { analysis, mistakes, shownFrame } from '../model/studio.ts';
import type { Choice, Moment, ProfileInfo, TimelineEntry } from '../model/types.ts';
import { Facts, Section } from '../parts/controls.tsx';
import { Badge, Loading, Problem } from '../parts/feedback.tsx';
import { FootageEnds, ScriptFailure } from '../parts/script-failure.tsx';
import { ReadingDetail } from './reading-detail.tsx';

const RECENT_HAPPENINGS = 5;

function Thinking({ bot, moment, field }: { bot: string; moment: Moment; field: string }): ReactElement | null {
  const { MomentDetail } = panelsOf(bot);
  const parts = moment.view?.parts ?? [];
  const part = parts.find(({ name }) => name === partOf(field)) ?? (parts.length === 1 ? parts[0] : undefined);
  if (!part)
    return moment.status.length > 0 ? (
      <Section title="Status">
        <pre>{moment.status.join('\n')}</pre>
      </Section>
    ) : null;
  return (
    <Section title={inWords(part.name)} tools={<Badge tone="accent">{part.phase}</Badge>}>
      <p>{part.reason}.</p>
      {MomentDetail && <MomentDetail moment={moment} />}
      <Facts facts={Object.entries(part.facts).map(([name, value]) => [inWords(name), value])} />
    </Section>
  );
}

function Recent({ title, happenings, ms }: { title: string; happenings: TimelineEntry[]; ms: number }): ReactElement {
  const end = lastAtOrBefore(happenings, ms, (happening) => happening.ms) + 1;
  const recent = happenings.slice(Math.max(0, end - RECENT_HAPPENINGS), end).reverse();
  return (
    <Section title={title}>
      {recent.length === 0 && <p className="muted">Nothing has happened yet.</p>}
      <div>
        {recent.map(({ ms, kind, name, text }) => (
          <button
            key={`${ms} ${name} ${text}`}
            type="button"
            className={`line ${kind}`}
            title={text}
            onClick={() => seekFrom(ms)}
          >
            <time>{formatTime(ms, 1)}</time>
            <span className="clip">
              <b>{name}</b> {text}
            </span>
          </button>
        ))}
      </div>
    </Section>
  );
}

function Chosen({ title, choice: { action, reason } }: { title: string; choice: Choice }): ReactElement {
  return (
    <section aria-label={title}>
      <p>
        <b>{title}:</b> {action}
      </p>
      {reason && <p className="muted">{reason}.</p>}
    </section>
  );
}

function RawState({ state }: { state: unknown }): ReactElement {
  const [open, setOpen] = useState(false);
  return (
    <details className="section" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>Whole state</summary>
      {open && <pre>{JSON.stringify(state, null, 2)}</pre>}
    </details>
  );
}

export function Inspector({ info }: { info: ProfileInfo }): ReactElement {
  const field = usePlace((place) => place.field);
  const timeline = useAnswer(analysis);
  const { data } = useAnswer(shownFrame);
  const labelsProblem = useAnswer(mistakes).error;
  const problem = info.problem ?? timeline.error;
  if (problem) {
    return (
      <Section title="The bot cannot replay this yet">
        <Problem text={problem} tone="warn" />
        <button type="button" onClick={() => go({ view: 'calibrate' })}>
          Calibrate
        </button>
      </Section>
    );
  }
  if (!timeline.data || !data?.moment)
    return (
      <div className="section">
        <Loading>Replaying through the bot</Loading>
      </div>
    );
  const { verifyFailure, script } = timeline.data;
  const { real, again } = happeningsOf(timeline.data);
  const isPastEnd = data.ms > (script?.newAction?.ms ?? data.ms);
  const isPastFailure = verifyFailure !== undefined && data.ms >= verifyFailure.ms;
  return (
    <>
      {script?.newAction && (
        <div className="section">
          <FootageEnds at={script.newAction} />
        </div>
      )}
      {verifyFailure && !script?.newAction && (
        <div className="section">
          <Problem
            tone="warn"
            text={`Run again, the bot does not repeat the live run${verifyFailure.live ? '' : `: ${verifyFailure.text}`}.\nFrom ${formatTime(verifyFailure.sinceMs, 1)}, its readings and state below may not be what they were live.`}
          />
          {verifyFailure.live && <Chosen title="Live" choice={verifyFailure.live} />}
          {verifyFailure.now && <Chosen title="Now" choice={verifyFailure.now} />}
          <button type="button" onClick={() => seekFrom(verifyFailure.ms)}>
            Go to where they part, {formatTime(verifyFailure.ms, 1)}
          </button>
        </div>
      )}
      {script?.failure && !script.newAction && (script.by || timeline.data.recorded) && (
        <div className="section">
          <ScriptFailure failure={script.failure} />
        </div>
      )}
      {labelsProblem && (
        <div className="section">
          <Problem text={labelsProblem} />
        </div>
      )}
      {field && <ReadingDetail field={field} shownFrame={data} timeline={timeline.data} />}
      {!isPastEnd && <Thinking bot={info.bot} moment={data.moment} field={field} />}
      {!isPastEnd && data.moment.view && <Tasks view={data.moment.view} />}
      <Recent title="Just before" happenings={real} ms={data.ms} />
      {isPastFailure && <Recent title="Just before, as run again" happenings={again} ms={data.ms} />}
      <RawState state={data.moment.state} />
    </>
  );
}
