import type { CSSProperties, ReactElement } from 'react';
import { inWords } from '../model/format.ts';
import { sendLine } from '../model/live.ts';
import type { BotSnapshot, PartView } from '../model/types.ts';
import { Facts, Section, submitted } from '../parts/controls.tsx';
import { Badge, Loading } from '../parts/feedback.tsx';
import { Picture } from '../parts/picture.tsx';
import { ReadingTag } from '../studio/overlays.tsx';
import { Candidates } from '../studio/reading-detail.tsx';
import { Tasks } from './tasks.tsx';

export function LivePicture({
  bot: { size, readings },
  picture,
}: {
  bot: BotSnapshot;
  picture: ImageBitmap | null;
}): ReactElement {
  const shape = { '--shape': size.width / size.height } as CSSProperties;
  if (!picture)
    return (
      <div className="live-picture centre" style={shape}>
        <Loading>Waiting for a picture</Loading>
      </div>
    );
  const [across, down] = [size.width, size.height].map((whole) => (part: number) => `${(100 * part) / whole}%`);
  return (
    <div className="live-picture" style={shape}>
      <Picture source={picture} label="The game" />
      {Object.entries(readings).map(([name, reading]) => {
        const { x, y, width, height } = reading.region;
        const style = { left: across(x), top: down(y), width: across(width), height: down(height) };
        return (
          reading.value !== null && (
            <span key={name} className="region read" title={name} style={style}>
              <ReadingTag reading={reading} withScore />
            </span>
          )
        );
      })}
    </div>
  );
}

export function Phases({ part: { phase, phases = [phase] }, flow }: { part: PartView; flow?: boolean }): ReactElement {
  return (
    <ol className={`phases ${flow ? 'flow' : ''}`} aria-label="States">
      {phases.map((one) => (
        <li key={one} aria-current={one === phase}>
          <Badge tone={one === phase ? 'current' : ''}>{inWords(one)}</Badge>
        </li>
      ))}
    </ol>
  );
}

function Machine({ part }: { part: PartView }): ReactElement {
  const { name, reason, facts } = part;
  return (
    <Section title={inWords(name)}>
      <Phases part={part} />
      <p>{reason}.</p>
      <Facts facts={Object.entries(facts).map(([fact, value]) => [inWords(fact), value])} />
    </Section>
  );
}

/** For any bot: its state machines if it describes them, or else its status lines, and then its readings. */
export function BotPanel({ bot: { view, status, readings } }: { bot: BotSnapshot }): ReactElement {
  return (
    <>
      {view?.parts.map((part) => (
        <Machine key={part.name} part={part} />
      ))}
      {view && <Tasks view={view} />}
      {!view && status.length > 0 && (
        <Section title="Status">
          <pre>{status.join('\n')}</pre>
        </Section>
      )}
      <Section title="Readings">
        {Object.entries(readings).map(([name, reading]) => (
          <div key={name}>
            <p className="row" title={reading.reason}>
              <span className="grow">{name}</span>
              <b>{reading.value ?? 'unread'}</b>
            </p>
            <Candidates reading={reading} />
          </div>
        ))}
      </Section>
    </>
  );
}

export function CommandLine({ help }: { help: string }): ReactElement {
  return (
    <Section title="Command">
      <form className="row" onSubmit={submitted(({ line = '' }) => sendLine(line))}>
        <input
          name="line"
          className="grow"
          aria-label="Command to send"
          placeholder={help}
          autoComplete="off"
          required
        />
        <button type="submit">Send</button>
      </form>
    </Section>
  );
}
