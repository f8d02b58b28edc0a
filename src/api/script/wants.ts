import { describeGesture, type Gesture } from '../../core/actions.ts';
import type { Json } from '../../core/bot.ts';
import type { Point } from '../../core/geometry.ts';
import type { Outcome, Place, TapOrder, Wait, Want } from './state.ts';

export type Act = Want & { kind: 'act' };

/** The locators that it needs. */
export function namesIn(want: Want): string[] {
  if (want.kind === 'act') return want.targets.filter((target) => typeof target === 'string');
  if (want.kind === 'screen') return want.signs;
  if (want.kind === 'there') return want.names;
  return 'name' in want ? [want.name] : [];
}

export const tapIn = (want: Want): TapOrder | undefined => (want.kind === 'act' ? want.tap : undefined);

/** Its locator's name, also for a match that the locator gave earlier. Empty for a bare point. */
const nameOf = (place: Place): string => (typeof place === 'string' ? place : (place.name ?? '') + (place.part ?? ''));

/** What an action goes to, for a log. */
export const labelOf = ({ targets }: Act): string => targets.map(nameOf).filter(Boolean).join(' to ');

export function gestureAt({ gesture }: Act, [first, second]: Point[]): Gesture {
  return { ...gesture, ...(gesture.kind === 'drag' ? { from: first, to: second } : first) } as Gesture;
}

/** Such as `click start` or `wait for won or lost`. */
export function describeWant(want: Want): string {
  switch (want.kind) {
    case 'act': {
      if (want.targets.length === 0) return describeGesture(want.gesture as Gesture);
      const places = want.targets.map((place) =>
        typeof place === 'string' ? place : `${place.name ? `${nameOf(place)} at ` : ''}${place.x},${place.y}`,
      );
      if (want.tap) return `tap ${places[0]}${want.tap.until ? ` until ${want.tap.until}` : ''}`;
      return `${want.gesture.kind} ${places.join(' to ')}`;
    }
    case 'screen':
      return want.not ? `leave the screen ${want.not}` : 'see a known screen';
    case 'there':
      return `see ${want.names.join(' or ')}`;
    case 'gone':
      return `see ${want.name} go`;
    case 'read':
      return `read ${want.name}`;
    case 'sees':
    case 'enabled':
    case 'all':
      return `look for ${want.name}`;
    case 'still':
      return 'see the picture keep still';
    case 'sleep':
      return `sleep ${want.forMs} ms`;
  }
}

export const outcomeOf = ({ id, want }: Wait, value?: unknown): Outcome => ({
  id,
  want: describeWant(want),
  ...(value !== undefined && { value: value as Json }),
});

/** A click or a drag needs a sure target. The pointer may be moved or scrolled over any match. */
export const presses = (want: Want): boolean => want.kind === 'act' && /^(click|drag)$/.test(want.gesture.kind);
