import type { ShownKey, UserInput } from '../../core/actions.ts';

/** `steers` marks a key that is known to play the game, and not to be part of a text. */
export type TimedInput = Exclude<UserInput, { kind: 'userKeysShown' }> & { ms: number; steers?: boolean };

/** Gives each hidden key its name, where the journal later shows it. */
export function withShownKeys(inputs: readonly (UserInput & { ms: number })[]): TimedInput[] {
  const shown = new Map<number | undefined, ShownKey & { steers: boolean }>();
  for (const input of inputs)
    if (input.kind === 'userKeysShown')
      for (const key of input.keys) shown.set(key.id, { ...key, steers: !input.isText });
  return inputs.flatMap((input): TimedInput[] => {
    if (input.kind === 'userKeysShown') return [];
    return [input.kind === 'userKey' ? { ...input, ...shown.get(input.id) } : input];
  });
}
