import type { ReactElement } from 'react';
import { useQuestion } from '../model/notice.ts';
import { Dialog } from './controls.tsx';
import { Message } from './feedback.tsx';

export function OpenQuestion(): ReactElement | null {
  const { open } = useQuestion();
  if (!open) return null;
  const { title, text, yes, picture, answer } = open;
  return (
    <Dialog key={title} title={title} onClose={() => answer(false)}>
      <div className="form question">
        {picture && <img src={picture} alt="A frame from the middle of the recording" />}
        <Message text={text} />
        <div className="row">
          <button type="button" className="primary" onClick={() => answer(true)}>
            {yes}
          </button>
          <button type="button" onClick={() => answer(false)}>
            Cancel
          </button>
        </div>
      </div>
    </Dialog>
  );
}
