import { describe, expect, it } from 'vitest';
import { PatchFrame } from '../../src/core/frame.ts';
import { withShownKeys } from '../../src/gate/play/hidden-keys.ts';
import { UserInputReader } from '../../src/live/input/user-input.ts';
import { TypedKeys } from '../../src/live/typing/typed-keys.ts';
import { draw } from '../support/match-scenes.ts';
import { familyOf, PLAIN } from '../support/number-boxes.ts';

const screen = (echo: string) =>
  PatchFrame.of(
    draw(320, 120, (context) => {
      Object.assign(context, { fillStyle: '#203050' }).fillRect(0, 0, 320, 120);
      Object.assign(context, { fillStyle: '#fff', font: `24px ${familyOf(PLAIN.font)}` }).fillText('Password', 20, 40);
      context.fillText(echo, 20, 90);
    }),
  );

/** The keys that a journal gives away. `echo` is what the game shows for what has been typed. */
async function kept(keys: string | string[], echo = (_: string) => '', { gapMs = 150, field = undefined } = {}) {
  const journal = [];
  const typed = new TypedKeys((input) => journal.push(input));
  let [ms, text] = [0, ''];
  typed.see(screen(''), ms);
  for (const key of keys) {
    for (const down of [true, false])
      journal.push(typed.hide({ kind: 'userKey', key, down, field }, ms + (down ? 0 : 60)));
    [ms, text] = [ms + gapMs, key.length === 1 ? text + key : text];
    typed.see(screen(echo(text)), ms);
  }
  await typed.finish(ms);
  return withShownKeys(journal)
    .filter(({ down, key }) => down && key !== 'Hidden')
    .map(({ key }) => key)
    .join('');
}

const dots = (text: string) => '•'.repeat(text.length);

describe("a person's keys", () => {
  it.each([
    ['a password that shows as dots', 'Tr0ub4dor&3', dots],
    ['one that shows nothing', 'hunter2', undefined],
    ['one that is the caption of its field', 'password', dots],
    ['one made of the keys that steer', 'asdasd', dots],
    ['one that only begins with them', 'sad123', undefined],
    ['a PIN', '1111', dots],
    ['one that follows steering', `${'wasd'.repeat(10)}correct-horse`, undefined],
  ])('stay hidden for %s', async (_, keys, echo) => {
    expect(await kept(keys, echo)).toBe('');
  });

  it('stay hidden for a slow typist, with their spaces and slips, and in a field for passwords', async () => {
    expect(
      await kept(['o', 'p', 'Space', 'ShiftLeft', 'E', 'Backspace', 'n', 'Enter'], undefined, { gapMs: 4000 }),
    ).toBe('Enter');
    expect(await kept('ab', (text) => text, { field: 'secret' })).toBe('');
  });

  it('stay hidden when a busy machine hears of a release late', async () => {
    const [journal, reader] = [[], new UserInputReader()];
    const typed = new TypedKeys((input) => journal.push(input));
    for (const [at, key] of [...'hunter'].entries())
      for (const down of [true, false]) {
        const ms = 150 * at + (down ? 0 : 60);
        const event = { type: 'key', down, code: `Key${key.toUpperCase()}`, key, ms, modifiers: [] };
        journal.push(typed.hide(reader.read(event, { width: 9, height: 9 }), ms + (ms > 300 ? 900 : 0)));
      }
    await typed.finish(2000);
    expect(JSON.stringify(journal)).not.toMatch(/userKeysShown|heldMs/);
  });

  it('stay hidden when only their places are known, and with Caps Lock among them', async () => {
    expect(await kept(['KeyH', 'KeyU', 'CapsLock', 'KeyN', 'KeyT', 'Digit2'])).toBe('');
  });

  it.each([
    ['a name that shows', 'Robin', (text: string) => text],
    ['steering', 'wwadsawd', undefined],
    ['steering with a key to use things', 'wwddeddssaae', undefined],
    ['steering with other keys', 'ijijkljkilijlkkl', undefined],
    ['a hotkey', 'e', undefined],
  ])('are kept for %s', async (_, keys, echo) => {
    expect(await kept(keys, echo)).toBe(keys);
  });
});
