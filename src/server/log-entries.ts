import { describeGesture, describeResult, type Gesture, gestureOf, pointsOf } from '../core/actions.ts';
import { ALERT, type Effect, type Input } from '../core/bot.ts';
import type { Point } from '../core/geometry.ts';

/** Something that happened at one moment, in words for the timeline and the log. */
export interface LogEntry {
  kind: 'event' | 'action' | 'input' | 'trouble' | 'note';
  name: string;
  text: string;
  /** For a bot's action, the field that labels it. */
  field?: string;
  /** Made with the mouse or the keyboard, by the bot or a person. */
  isGesture?: boolean;
  /** Where the pointer went, at the bot's size. */
  point?: Point;
  /** Where a drag ended. */
  to?: Point;
}

function entryOf(kind: 'action' | 'input', gesture: Gesture, text: string): LogEntry {
  const [point, to] = pointsOf(gesture);
  const name = gesture.kind === 'key' ? `key ${gesture.key}` : describeGesture(gesture).replace(/ \d+,\d+$/, '');
  return { kind, name: gesture.kind === 'click' || !point ? name : gesture.kind, text, isGesture: true, point, to };
}

export function describeEffect(effect: Effect): LogEntry {
  switch (effect.kind) {
    case 'event':
      return { kind: effect.name === ALERT ? 'trouble' : 'event', name: effect.name, text: String(effect.value ?? '') };
    case 'stop':
      return { kind: 'event', name: 'stop', text: effect.reason };
    default:
      return { ...entryOf('action', effect, effect.label ?? ''), field: `action.${effect.kind}` };
  }
}

/** Null for the inputs that come all the time. */
export function describeInput(input: Input): LogEntry | null {
  switch (input.kind) {
    case 'captureFailed':
      return { kind: 'trouble', name: 'capture failed', text: input.reason };
    case 'page':
      return { kind: input.event === 'ready' ? 'input' : 'trouble', name: 'page', text: input.event };
    case 'command':
      return { kind: 'input', name: 'command', text: Object.values(input.command).join(' ') };
    case 'alert':
      return { kind: 'trouble', name: ALERT, text: input.text };
    case 'actionResult':
      return input.status === 'done' || input.status === 'watched'
        ? null
        : { kind: 'trouble', name: `action ${input.id}`, text: describeResult(input) };
    default: {
      const gesture = gestureOf(input);
      return gesture && entryOf('input', gesture, 'by the player');
    }
  }
}
