import type { ReactElement, ReactNode } from 'react';
import { formatTime } from '../model/format.ts';
import { go, type Place } from '../model/place.ts';
import { Message, Problem } from './feedback.tsx';

interface Props {
  failure: { message: string; ms: number };
  picture?: string;
  /** The recording and profile, if they are not those on show. */
  place?: Partial<Place>;
  /** In the Script view itself. */
  onShow?(): void;
  children?: ReactNode;
}

const sentence = (text: string): string => `${/^\S+:\d/.test(text) ? text[0] : text[0].toUpperCase()}${text.slice(1)}.`;

/** Where a script went wrong, with the picture that shows both actions. */
export function ScriptFailure({ failure: { message, ms }, picture, place, onShow, children }: Props): ReactElement {
  return (
    <>
      <Problem text={sentence(message)} />
      {picture && (
        <img
          className="failure-picture"
          src={picture}
          alt="What was done there in green, and what the script did in red"
        />
      )}
      <div className="row wrap">
        <button type="button" onClick={onShow ?? (() => go({ ...place, view: 'script', ms }))}>
          Go to where they part, {formatTime(ms, 1)}
        </button>
        {children}
      </div>
    </>
  );
}

/** For a live run in which the script now acts where it was left waiting. */
export function FootageEnds({ at: { message } }: { at: { message: string } }): ReactElement {
  return (
    <div className="problem mended" role="status">
      <Message text={`${message}.\nOnly a new run or play can show what follows.`} />
    </div>
  );
}
