import type { ReactElement, ReactNode } from 'react';
import { formatTime } from '../model/format.ts';
import { isAccepted, labelAt } from '../model/label-spans.ts';
import { useLabelling } from '../model/labelling.ts';
import { happeningsOf, problemsOf } from '../model/playback.ts';
import { useAnswer } from '../model/query.ts';
import { mistakes, recording, type ShownFrame } from '../model/studio.ts';
import type { Reading, Timeline } from '../model/types.ts';
import { Facts, Section } from '../parts/controls.tsx';
import { Badge, Meter, Problem } from '../parts/feedback.tsx';
import { Picture } from '../parts/picture.tsx';

type Candidate = { text: string; score: number; threshold?: number };

/** What the detector weighed up, best first. One that names no candidates has only its own score. */
export function Candidates({ reading, inOrder }: { reading: Reading; inOrder?: 'of name' }): ReactElement {
  const templates = Object.entries((reading.detail?.templates ?? {}) as Record<string, Omit<Candidate, 'text'>>);
  const ranked = templates
    .map(([text, sighting]) => ({ text, ...sighting }))
    .sort((a, b) => (inOrder ? 0 : b.score - a.score));
  const given = (reading.detail?.candidates ?? ranked) as Candidate[];
  const candidates = given.length > 0 ? given : [{ text: 'score', score: reading.score }];
  return (
    <div className="candidates">
      {candidates.map(({ text, score, threshold = reading.threshold }) => (
        <div key={text}>
          <span className="clip" title={text}>
            {text}
          </span>
          <Meter
            share={score}
            mark={threshold}
            tone={score === reading.score && reading.value !== null ? 'good' : ''}
          />
          <span className="mono">{score.toFixed(3)}</span>
        </div>
      ))}
    </div>
  );
}

export function ReadingDetail({
  field,
  shownFrame,
  timeline,
}: {
  field: string;
  shownFrame: ShownFrame;
  timeline: Timeline;
}): ReactElement {
  const reading = shownFrame.moment?.readings[field];
  const label = useLabelling(({ labels }) => labelAt(labels, field, shownFrame.ms));
  const sinceMs = recording.data?.times[shownFrame.frame - 1] ?? -1;
  const here = useAnswer(mistakes).data?.filter(
    (one) => one.field === field && one.ms <= shownFrame.ms && one.lastMs > sinceMs,
  );
  const [problem] = problemsOf(undefined, here);
  const labelled = label && `${label.value}${isAccepted(label) ? ' (accepted)' : ''}`;
  if (!reading) {
    const last = happeningsOf(timeline).real.findLast(({ name, ms }) => name === field && ms <= shownFrame.ms);
    return (
      <Section
        title={field}
        tools={<Badge>{timeline.fields[field] === 'event' ? 'event' : 'not looked for now'}</Badge>}
      >
        <Facts
          facts={[
            ['Last', last && `${last.text} at ${formatTime(last.ms, 1)}`],
            ['Label', labelled],
          ]}
        />
        <Problem text={problem?.text} tone="warn" />
      </Section>
    );
  }
  const { value, reason, region, source } = reading;
  const live =
    timeline.recorded && (timeline.recorded.readings[field]?.findLast(([ms]) => ms <= shownFrame.ms)?.[1] ?? null);
  const differs = timeline.verifyFailure && live !== undefined && live !== value;
  const verdict = problem ? (
    <Badge tone="bad">differs from its label</Badge>
  ) : (
    source && <Badge tone="warn">by OCR</Badge>
  );
  return (
    <Section title={field} tools={verdict}>
      <div className="reading">
        <Picture
          className="crop pixels"
          source={shownFrame.picture}
          part={{ region, size: timeline.size }}
          label={`The pixels of ${field}`}
        />
        <Facts
          facts={[
            ['Read', <strong key="value">{value ?? 'unread'}</strong>],
            ...(differs ? [['Read live', live ?? 'unread'] as [string, ReactNode]] : []),
            ['Label', labelled],
          ]}
        />
      </div>
      {reason && <p>Unread, as {reason}.</p>}
      <Candidates reading={reading} />
    </Section>
  );
}
