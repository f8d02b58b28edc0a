import type { Signal } from '../stage.ts';
import type { OutsideInput } from './page/outside.ts';

/** A press on something outside the game is a step that the recording lacks. Blank margin and the wheel do nothing, as a rule. */
export function alertFor({ type, on }: OutsideInput): Signal {
  const [text, missedClickOn] = [
    `You ${type === 'wheel' ? 'scrolled' : 'clicked'} ${on ? `on ${on}, ` : ''}outside what is recorded. If that is part of the game, record again with --canvas page, or with page.canvas set to "page" in the profile`,
    type === 'wheel' ? undefined : on,
  ];
  return { kind: 'alert', text, ...(missedClickOn && { missedClickOn }) };
}
