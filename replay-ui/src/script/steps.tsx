import { Check, Keyboard, X } from 'lucide-react';
import { type ReactElement, useEffect, useRef } from 'react';
import { formatTime } from '../model/format.ts';
import { addActionLabel } from '../model/labelling.ts';
import { usePlace } from '../model/place.ts';
import { seek } from '../model/playback.ts';
import { useAnswer } from '../model/query.ts';
import { lineIn, useScriptWork, useVerdict } from '../model/script.ts';
import { playSteps } from '../model/studio.ts';
import type { ShownStep } from '../model/types.ts';
import { Loading, Problem } from '../parts/feedback.tsx';

interface Props {
  step: ShownStep;
  number: number;
  outcome: 'made' | 'failed' | null;
  line: string | null;
  isCurrent: boolean;
}

function Step({ step: { text, ms, points, picture, span }, number, outcome, line, isCurrent }: Props): ReactElement {
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => void (isCurrent && row.current?.scrollIntoView({ block: 'nearest' })), [isCurrent, outcome]);
  const show = (): void => {
    seek(ms);
    if (line) useScriptWork.setState({ shownLine: lineIn(line) });
  };
  return (
    <li ref={row} className={outcome ?? ''} aria-current={isCurrent}>
      <button type="button" className="step" title={`${text}, at ${formatTime(ms, 1)}`} onClick={show}>
        <span className="count">
          {number}
          {outcome === 'made' && <Check className="good" aria-label="made" />}
          {outcome === 'failed' && <X className="bad" aria-label="failed" />}
        </span>
        {picture ? <img src={picture} alt="" /> : <span className="keyed">{points.length === 0 && <Keyboard />}</span>}
        <span className="grow">
          <span className="clip">{text}</span>
          <small className="muted clip">{line ?? formatTime(ms, 1)}</small>
        </span>
      </button>
      {isCurrent && (
        <div className="row wrap">
          {points.map(({ x, y }, at) => (
            <button
              key={`${x} ${y}`}
              type="button"
              className="link"
              onClick={() => {
                seek(ms);
                useScriptWork.setState({ pointing: { ms, at: { x: Math.round(x), y: Math.round(y) } } });
              }}
            >
              {at === 0 ? 'Get its locator' : 'Get the locator of its end'}
            </button>
          ))}
          {outcome === 'failed' && (
            <button type="button" className="link" onClick={() => addActionLabel(span, 'ignore')}>
              It was a slip
            </button>
          )}
        </div>
      )}
    </li>
  );
}

/** What was done in the recording, each with the line of the script that does it. */
export function Steps(): ReactElement {
  const { data: steps, error } = useAnswer(playSteps);
  const verdict = useVerdict();
  const current = usePlace(({ ms }) => steps?.findIndex((step) => step.ms >= ms));
  const outcomeOf = (number: number): Props['outcome'] =>
    !verdict?.by ? null : number === verdict.failure?.step ? 'failed' : number <= verdict.made ? 'made' : null;
  return (
    <section className="steps" aria-label="Steps">
      <div className="toolbar">
        <b className="grow">Steps</b>
        {verdict?.by && (
          <span className="muted">
            {verdict.made} of {verdict.steps} made
          </span>
        )}
      </div>
      {!steps?.length && (
        <div className="section">
          <Problem text={error} />
          {!steps && !error && <Loading>Reading the play</Loading>}
          {steps && <p className="muted">Nobody clicks or types in this recording.</p>}
        </div>
      )}
      <ol>
        {steps?.map((step, at) => (
          <Step
            key={`${step.span.fromMs} ${step.text}`}
            step={step}
            number={at + 1}
            outcome={outcomeOf(at + 1)}
            line={(outcomeOf(at + 1) === 'failed' ? verdict?.failure?.line : verdict?.lines?.[at]) ?? null}
            isCurrent={at === current}
          />
        ))}
      </ol>
    </section>
  );
}
