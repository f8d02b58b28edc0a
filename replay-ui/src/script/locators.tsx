import { type ReactElement, useEffect } from 'react';
import { usePlace } from '../model/place.ts';
import { usePlayback } from '../model/playback.ts';
import { useAnswer } from '../model/query.ts';
import { locatorsOf, matches } from '../model/script.ts';
import { shownFrame } from '../model/studio.ts';
import type { Match, ProfileInfo } from '../model/types.ts';
import { Section } from '../parts/controls.tsx';
import { Badge, Loading, Problem } from '../parts/feedback.tsx';

function Finding({ match, reason }: { match?: Match; reason: string | null }): ReactElement {
  if (!match)
    return (
      <p>
        <Badge tone="bad">Not found</Badge> {reason}.
      </p>
    );
  const { kind, text, point } = match;
  return (
    <p>
      <Badge tone={kind === 'found' ? 'good' : 'warn'}>{kind === 'found' ? 'Found' : 'Not for a click'}</Badge> at{' '}
      {point?.x},{point?.y}: {text}.
    </p>
  );
}

/** The script's locators, and what the chosen one finds in the frame on show. */
export function Locators({ info }: { info: ProfileInfo }): ReactElement {
  const [recording, locator] = [usePlace((place) => place.recording), usePlace((place) => place.field)];
  const ms = useAnswer(shownFrame).data?.ms;
  const playing = usePlayback((playback) => playback.playing);
  const names = locatorsOf(info);
  const asked =
    ms !== undefined && !playing && names.includes(locator) ? { profile: info.path, recording, ms, locator } : null;
  useEffect(() => matches.ask(asked, { subject: `${recording} ${info.stamp} ${locator}`, version: info.stamp }));
  useEffect(() => () => matches.ask(null), []);
  const { data, error, loading } = useAnswer(matches);
  const misses = data?.matches.filter(({ kind }) => kind === 'miss') ?? [];
  return (
    <Section title="Locators" tools={<span className="muted">Click the picture for a new one</span>}>
      <div className="row wrap names">
        {names.map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === locator}
            onClick={() => usePlace.setState({ field: name })}
          >
            {name}
          </button>
        ))}
      </div>
      <Problem text={error} />
      {loading && <Loading>Looking for {locator}</Loading>}
      {data && !loading && (
        <>
          <p className="muted">
            {locator} is {data.sought}.
          </p>
          <Finding match={data.matches.find(({ kind }) => kind !== 'miss')} reason={data.reason} />
          {misses.map(({ region, text }, at) => (
            <p key={JSON.stringify(region)}>
              <Badge tone="warn">Near miss {at + 1}</Badge> {text === data.reason ? 'is that one' : text}.
            </p>
          ))}
        </>
      )}
    </Section>
  );
}
