import type { ReactElement } from 'react';
import { formatDate } from '../model/format.ts';
import type { BotView } from '../model/types.ts';
import { Section } from '../parts/controls.tsx';
import { Badge } from '../parts/feedback.tsx';

const TONES: Record<string, string> = { running: 'current', due: 'accent', retrying: 'warn', 'set aside': 'bad' };

/** A script's screens and tasks, if it has any. */
export function Tasks({ view: { tasks, screen, screens } }: { view: BotView }): ReactElement {
  return (
    <>
      {screens && (
        <Section title="Screens" tools={!screen && <span className="muted">not known yet</span>}>
          <ol className="phases">
            {screens.map((name) => (
              <li key={name} aria-current={name === screen}>
                <Badge tone={name === screen ? 'current' : ''}>{name}</Badge>
              </li>
            ))}
          </ol>
        </Section>
      )}
      {tasks && (
        <Section title="Tasks">
          {tasks.map(({ name, schedule, phase, dueEpochMs, done, failed, reason }) => (
            <div key={name}>
              <p className="row">
                <b className="spread">{name}</b>
                <span className="muted nowrap">{schedule}</span>
                <Badge tone={TONES[phase]}>{phase}</Badge>
              </p>
              <p className="muted">
                {done} done, {failed} failed{dueEpochMs !== null && `; next on ${formatDate(dueEpochMs)}`}
              </p>
              {reason && <p className="warn">{reason}.</p>}
            </div>
          ))}
        </Section>
      )}
    </>
  );
}
