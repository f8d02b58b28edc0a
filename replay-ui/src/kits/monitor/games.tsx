import type { ReactElement } from 'react';
import { ShowAll } from '../../live/whole-session.tsx';
import { formatTime, inWords } from '../../model/format.ts';
import type { Session } from '../../model/types.ts';
import { Section } from '../../parts/controls.tsx';
import { Badge } from '../../parts/feedback.tsx';
import type { Game, SessionKeys } from './types.ts';

const TONES: Record<string, string> = {
  victory: 'good',
  defeat: 'bad',
  stuck: 'warn',
  crashed: 'warn',
  timeout: 'warn',
};

function statText(name: string, value: number | null | undefined): string {
  if (value === null || value === undefined) return 'unread';
  return name === 'game_duration' ? formatTime(value * 1000, 0) : value.toLocaleString('en');
}

function GameRow({
  game: { game, outcome, reason, duration_ms, stats },
  names,
}: {
  game: Game;
  names: string[];
}): ReactElement {
  return (
    <tr>
      <td>{game}</td>
      <td className="nowrap">
        <Badge tone={TONES[outcome]} title={reason}>
          {inWords(outcome)}
        </Badge>{' '}
        {stats?.settled === false && <Badge title="The numbers were still changing">not settled</Badge>}
      </td>
      <td className="number">{duration_ms === null ? '–' : formatTime(duration_ms, 0)}</td>
      {stats && names.length > 0 ? (
        names.map((name) => (
          <td key={name} className="number">
            {stats.fields[name]?.unknownSuffix
              ? `${stats.fields[name].raw} (unknown suffix)`
              : statText(name, stats.fields[name]?.value)}
          </td>
        ))
      ) : (
        <td colSpan={Math.max(1, names.length)} className="muted">
          {reason}
        </td>
      )}
    </tr>
  );
}

/** The monitor's outcomes, with the stats that it read after each. */
export function Games({ session }: { session?: Session }): ReactElement {
  const { games = [], outcomes = {} } = (session ?? {}) as Partial<SessionKeys>;
  const names = [...new Set(games.flatMap(({ stats }) => Object.keys(stats?.fields ?? {})))];
  const tally = Object.keys(outcomes)
    .sort()
    .map((kind) => `${outcomes[kind]} ${kind}`);
  const total = Object.values(outcomes).reduce((sum, number) => sum + number, 0);
  return (
    <div className="card">
      <Section title="Outcomes and stats" tools={<span className="muted">{tally.join(' · ')}</span>}>
        {games.length === 0 ? (
          session && <p className="muted">No game has ended.</p>
        ) : (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls sideways, which the keyboard must be able to do.
          <div className="scrolls" tabIndex={0}>
            <table className="games">
              <thead>
                <tr>
                  <th>Game</th>
                  <th>Outcome</th>
                  <th className="number">Watched</th>
                  {names.map((name) => (
                    <th key={name} className="number">
                      {inWords(name)}
                    </th>
                  ))}
                  {names.length === 0 && <th>Why</th>}
                </tr>
              </thead>
              <tbody>
                {games.map((game) => (
                  <GameRow key={game.game} game={game} names={names} />
                ))}
              </tbody>
            </table>
          </div>
        )}
        {session && games.length < total && <ShowAll session={session}>Show all {total} games</ShowAll>}
      </Section>
    </div>
  );
}
