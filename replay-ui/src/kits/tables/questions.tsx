// What a person knows of their game, and a picture of it does not show.
import type { ReactElement } from 'react';
import { Step } from '../../calibrate/step.tsx';
import { type Box, valueAt } from '../../model/boxes.ts';
import { editProfile, useCalibration } from '../../model/calibration.ts';
import { TextBox } from '../../parts/controls.tsx';
import type { DraftProps } from '../kit.ts';

const LIMITS = {
  maxBets: 'After this many bets',
  maxLosingStreak: 'After this many losses in a row',
  maxMinutes: 'After this many minutes',
  targetScore: 'When the score rises to',
  floorScore: 'When the score falls to',
};

interface BoxQuestionProps extends DraftProps {
  question: string;
  name: string;
  /** The answer with which there is no such box, and the one with which there is. */
  answers: [string, string];
}

/** A question whose answer is whether a box is drawn. The next drag on the picture draws it. */
function BoxQuestion({ question, name, answers, boxes }: BoxQuestionProps): ReactElement {
  const box = boxes.find((one) => one.name === name) as Box;
  const isChosen = useCalibration(({ chosen }) => chosen === name);
  const answer = (hasBox: boolean): void => {
    if (!hasBox && box.rect) editProfile(box.place(null));
    useCalibration.setState({ chosen: hasBox ? name : null, cutting: null });
  };
  return (
    <label className="stack">
      {question}
      <select value={Number(Boolean(box.rect) || isChosen)} onChange={({ target }) => answer(target.value === '1')}>
        {answers.map((text, at) => (
          <option key={text} value={at}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

/** Shown with the regions, since the answers say which of them to draw. */
export function GameQuestions(props: DraftProps): ReactElement {
  const { content } = props;
  return (
    <>
      <BoxQuestion
        {...props}
        question="Must a chip be picked before a side?"
        name="buttons.chip"
        answers={['No', 'Yes: draw the chip']}
      />
      <BoxQuestion
        {...props}
        question="What places a bet?"
        name="buttons.confirm"
        answers={['One click on a side', 'A side, and then a button that confirms it']}
      />
      <label className="stack">
        What do the two scores show?
        <select
          value={String(content.scoring ?? '')}
          onChange={({ target }) => editProfile([{ path: ['scoring'], value: target.value || undefined }])}
        >
          <option value="">Let the bot find out</option>
          <option value="wins">How many rounds each side has won</option>
          <option value="points">The totals of this round's hands</option>
        </select>
      </label>
      {!valueAt(content, ['layout', 'winner']) && (
        <p className="muted">If a banner or a lit side shows who won, give it as the layout's winner under Settings.</p>
      )}
    </>
  );
}

export function LimitsStep({ content }: Pick<DraftProps, 'content'>): ReactElement {
  const isSet = Object.keys(LIMITS).some((key) => key in content);
  return (
    <Step title="When to stop" note={isSet ? '' : 'no limit'}>
      <p className="muted">The bot may bet only with a limit, or in a run of a set number of seconds.</p>
      <div className="settings">
        {Object.entries(LIMITS).map(([key, text]) => (
          <div key={key}>
            <span>{text}</span>
            <TextBox
              type="number"
              label={text}
              value={String(content[key] ?? '')}
              onCommit={(typed) => editProfile([{ path: [key], value: typed === '' ? undefined : Number(typed) }])}
            />
          </div>
        ))}
      </div>
    </Step>
  );
}
