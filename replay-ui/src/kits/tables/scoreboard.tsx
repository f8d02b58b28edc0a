import type { ReactElement } from 'react';
import { Section } from '../../parts/controls.tsx';
import { Meter, Problem } from '../../parts/feedback.tsx';
import type { TablesView } from './types.ts';

export function Scoreboard({ view: { scoreboard, hold }, tally }: { view: TablesView; tally?: string }): ReactElement {
  const { value = null, floor = null, target = null } = scoreboard ?? {};
  const low = floor ?? Math.min(0, value ?? 0);
  return (
    <Section title="Score">
      {scoreboard ? (
        <>
          <div className="score">
            <span className="muted">Floor {floor?.toLocaleString('en') ?? 'not set'}</span>
            <strong>{value?.toLocaleString('en') ?? 'unread'}</strong>
            <span className="muted">Target {target?.toLocaleString('en') ?? 'not set'}</span>
          </div>
          {value !== null && target !== null && <Meter share={(value - low) / (target - low)} tone="accent" />}
        </>
      ) : (
        <p className="muted">This profile has no scoreboard.</p>
      )}
      {tally !== undefined && <p className="muted">Bets of ended rounds: {tally || 'none'}.</p>}
      <Problem tone="warn" text={hold && `No table may bet, as ${hold}.`} />
    </Section>
  );
}
