import type { ReactElement } from 'react';
import { formatTime } from '../model/format.ts';
import { go, type Place } from '../model/place.ts';
import { Problem } from './feedback.tsx';

interface Props {
  failure: { message: string; ms: number };
  picture?: string;
  /** The recording and profile, if they are not those on show. */
  place?: Partial<Place>;
}

/** Where a script went wrong, with the picture that shows both actions. */
export function ScriptFailure({ failure: { message, ms }, picture, place }: Props): ReactElement {
  return (
    <>
      <Problem text={`${message[0].toUpperCase()}${message.slice(1)}.`} />
      {picture && (
        <img
          className="failure-picture"
          src={picture}
          alt="What was done there in green, and what the script did in red"
        />
      )}
      <button type="button" onClick={() => go({ ...place, view: 'replay', ms })}>
        Go to where they part, {formatTime(ms, 1)}
      </button>
    </>
  );
}
