import { X } from 'lucide-react';
import { type ReactElement, useEffect } from 'react';
import { CostOfLearning } from '../calibrate/recording-choice.tsx';
import { call, type Input } from '../model/api.ts';
import { did, inTurn } from '../model/history.ts';
import { usePlace } from '../model/place.ts';
import { useAction, useAnswer } from '../model/query.ts';
import { locatorsOf, pointed, useScriptWork } from '../model/script.ts';
import { refresh } from '../model/studio.ts';
import type { ProfileInfo } from '../model/types.ts';
import { IconButton, Section, submitted } from '../parts/controls.tsx';
import { Loading, Problem } from '../parts/feedback.tsx';

const close = (): void => useScriptWork.setState({ pointing: null });

/** A locator for what has been clicked on the picture, and the ways to put it in the script. */
export function Pointed({ info }: { info: ProfileInfo }): ReactElement | null {
  const pointing = useScriptWork((work) => work.pointing);
  const [recording, field] = [usePlace((place) => place.recording), usePlace((place) => place.field)];
  const asked = pointing && { profile: info.path, recording, ...pointing };
  useEffect(() => pointed.ask(asked));
  const { data, error, loading } = useAnswer(pointed);
  const [writing, start] = useAction(asked);
  if (!asked) return null;
  const write = (locator: string, as: Input<'writePointed'>['as']): Promise<void> =>
    start(() =>
      inTurn(async () => {
        const { change } = await call('writePointed', { ...asked, locator, as });
        did(`the ${as === 'new' ? 'adding' : 'mending'} of ${locator} in ${info.path}`, { kind: 'files', change });
        close();
        refresh();
      }),
    );
  return (
    <Section title="A locator for this" tools={<IconButton icon={X} label="Put the locator away" onClick={close} />}>
      {loading && <Loading>Looking at it</Loading>}
      <Problem text={error ?? writing.error} />
      {data && (
        <>
          <div className="row template">
            {data.picture && <img src={data.picture} alt="Its own cut-out" />}
            <code className="locator">{data.code}</code>
          </div>
          <Problem tone="warn" text={data.doubt && `Unsure: ${data.doubt}.`} />
          {data.picture && <CostOfLearning info={info} from={[recording]} />}
          {locatorsOf(info).includes(field) && (
            <div className="row wrap">
              <button
                type="button"
                className="primary"
                title="It is then found as it was or as this, so older recordings still pass"
                disabled={writing.loading}
                onClick={() => write(field, 'look')}
              >
                Add to {field}
              </button>
              <button type="button" disabled={writing.loading} onClick={() => write(field, 'only')}>
                Replace {field}
              </button>
            </div>
          )}
          <form className="row" onSubmit={submitted(({ name = '' }) => write(name, 'new'))}>
            <input
              key={data.name}
              name="name"
              className="grow"
              aria-label="Name of the new locator"
              required
              defaultValue={data.name}
            />
            <button type="submit" disabled={writing.loading}>
              Add as new
            </button>
          </form>
        </>
      )}
    </Section>
  );
}
