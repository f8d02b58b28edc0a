// What repair may do to a script, and the files that come of it.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Rect } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import type { LoadedBot } from '../../host/profile.ts';
import type { Recording } from '../../recording/recording.ts';
import { LocatorList, nameFor } from '../codegen/locator-list.ts';
import { interruptCode } from '../codegen/source.ts';
import type { Target } from '../codegen/target.ts';
import { ScriptSource } from './script-source.ts';

/** A thing, in the frame that shows it. */
export interface Scene {
  image: Image;
  region: Rect;
}

export type Mend = { recording: Recording; scene: Scene } & (
  | /** A locator that is on the wrong thing cannot keep its old look, so the new one `replaces` it. */
  { kind: 'look'; locator: string; target: Target; replaces: boolean }
  /** `closer` may be the name of a locator that the script has. */
  | { kind: 'popUp'; sign: Target; closer: Target | string }
);

export interface Edit {
  sources: ScriptSource['changed'];
  /** By their names in the profile. */
  pictures: Map<string, Image>;
  /** For each mend, the locator that it changes or adds, and the code before and after. */
  changes: { locator: string; before: string | null; after: string }[];
}

export function editFor({ file, module, bot }: LoadedBot, mends: readonly Mend[]): Edit {
  const source = new ScriptSource(module?.files() ?? []);
  const list = new LocatorList({
    name: (name) => name in bot.fields,
    file: (name) => existsSync(join(file.dir, name)),
  });
  const [interrupts, changes]: [string[], Edit['changes']] = [[], []];
  for (const mend of mends) {
    if (mend.kind === 'popUp') {
      const [locator, closer] = [
        list.nameOf(mend.sign),
        typeof mend.closer === 'string' ? mend.closer : list.nameOf(mend.closer),
      ];
      interrupts.push(`${locator}: ${interruptCode(closer)}`);
      const closing = typeof mend.closer === 'string' ? closer : list.codeOf(mend.closer);
      changes.push({
        locator,
        before: null,
        after: `${list.codeOf(mend.sign)}, which an interrupt closes with ${closing}`,
      });
      continue;
    }
    const { locator } = mend;
    // Two plays may each bring a look.
    const own = mends.flatMap((other) => (other.kind === 'look' && other.locator === locator ? other : []));
    const known = changes.find((change) => change.locator === locator);
    const withLooks = (old: string): string =>
      own.reduce((code, { target, replaces }) => {
        const look = list.codeOf(target, nameFor(locator.replace(/[A-Z]/g, ' $&')));
        return replaces ? look : `${code}.or(${look})`;
      }, old);
    const before = source.locator(locator)?.code ?? null;
    changes.push(known ?? { locator, before, after: source.changeLocator(locator, withLooks, list.imports) });
  }
  source.add(
    'locators',
    [...list.names].map(([code, name]) => `${name}: ${code}`),
    list.imports,
  );
  source.add('interrupts', interrupts);
  return { sources: source.changed, pictures: list.pictures, changes };
}
