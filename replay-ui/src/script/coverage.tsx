import { type ReactElement, useEffect, useState } from 'react';
import { count } from '../model/format.ts';
import { go, usePlace } from '../model/place.ts';
import { useAnswer } from '../model/query.ts';
import { coverage, useScriptWork } from '../model/script.ts';
import type { ProfileInfo } from '../model/types.ts';
import { Section } from '../parts/controls.tsx';
import { Loading, Problem } from '../parts/feedback.tsx';

/** It replays every recording, so it is measured only when asked for, and forgotten when the script changes. */
export function Coverage({ info }: { info: ProfileInfo }): ReactElement {
  const recording = usePlace((place) => place.recording);
  const [isAsked, setAsked] = useState(false);
  useEffect(() => {
    coverage.ask(isAsked ? { profile: info.path, recording } : null);
    return () => coverage.ask(null);
  }, [isAsked]);
  const { data, error, loading } = useAnswer(coverage);
  const measure = !isAsked && (
    <button type="button" onClick={() => setAsked(true)}>
      Measure
    </button>
  );
  return (
    <Section title="Coverage" tools={measure}>
      {!isAsked && <p className="muted">The lines and locators that no recording puts to the test.</p>}
      {loading && <Loading task="coverage">Replaying</Loading>}
      <Problem text={error} />
      {data && (
        <>
          <p title={data.recordings.join(', ')}>
            In {count(data.recordings.length, 'recording')}, {data.lines - data.unrunLines.length} of {data.lines} lines
            ran, and {data.locators - data.unfoundLocators.length} of {data.locators} locators were found.
          </p>
          <div>
            {data.unrunLines.map(({ file, line, code }) => (
              <button
                key={`${file}:${line}`}
                type="button"
                className="line"
                title={code}
                onClick={() => useScriptWork.setState({ shownLine: { file, line } })}
              >
                <span className="warn">
                  {file}:{line}
                </span>
                <span className="mono clip">{code}</span>
              </button>
            ))}
            {data.unfoundLocators.map((field) => (
              <button key={field} type="button" className="line" onClick={() => usePlace.setState({ field })}>
                <span className="warn">{field}</span> was never found
              </button>
            ))}
            {data.weakMatches.map(({ locator, recording: where, score, leastScore }) => (
              <button
                key={locator}
                type="button"
                className="line"
                title={`In ${where}`}
                onClick={() => go({ recording: where, profile: info.path, field: locator })}
              >
                <span className="warn">{locator}</span> only just held: {score.toFixed(2)} against{' '}
                {leastScore.toFixed(2)}
              </button>
            ))}
          </div>
        </>
      )}
    </Section>
  );
}
