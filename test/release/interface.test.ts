import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { startArena } from '../../src/arena/index.ts';
import { createProgram } from '../../src/cli/program.ts';
import { whyNotActing } from '../../src/gate/pass-rules.ts';
import { loadBot } from '../../src/host/load-bot.ts';
import { ROOT, scratch } from '../support/cli.ts';
import { commandLines, demandsOf } from '../support/interface.ts';
import { startUi } from '../support/ui.ts';

const RELEASE = join(ROOT, 'test/fixtures/release');
const released = JSON.parse(readFileSync(join(RELEASE, 'interface.json'), 'utf8'));
/** Users read these and do not make them, so they may gain keys. */
const GIVEN_TO_USERS = ['RecordingReport', 'Reelbot'];

/** Private members make a class fit only itself, so they are left out. */
function copyTypes(from: string, to: string) {
  for (const name of readdirSync(from, { recursive: true, encoding: 'utf8' }).filter((each) =>
    each.endsWith('.d.ts'),
  )) {
    mkdirSync(dirname(join(to, name)), { recursive: true });
    writeFileSync(join(to, name), readFileSync(join(from, name), 'utf8').replaceAll('#private;', ''));
  }
}

function typeErrors(change = (_: string) => {}) {
  const dir = scratch();
  copyTypes(join(RELEASE, 'types'), join(dir, 'then'));
  copyTypes(join(ROOT, 'dist'), join(dir, 'now'));
  change(join(dir, 'now'));
  symlinkSync(join(ROOT, 'node_modules'), join(dir, 'node_modules'), 'junction');
  const lines = Object.entries(released.exports).flatMap(([entry, { values, types }]) => [
    ...['then', 'now'].map((side) => `import * as ${side}_${entry} from './${side}/${entry}/index.js';`),
    ...values.map((name) =>
      // What it returns may now give more kinds of effect, so only what it takes is compared.
      name === 'defineBot'
        ? '(given: Parameters<typeof then_api.defineBot>[0]) => now_api.defineBot(given);'
        : `{ const kept: typeof then_${entry}.${name} = now_${entry}.${name}; }`,
    ),
    ...types.map((name) => {
      const [from, to] = GIVEN_TO_USERS.includes(name) ? ['now', 'then'] : ['then', 'now'];
      return `(given: ${from}_${entry}.${name}): ${to}_${entry}.${name} => given;`;
    }),
  ]);
  writeFileSync(join(dir, 'check.ts'), lines.join('\n'));
  const compilerOptions = { strict: true, noEmit: true, skipLibCheck: true, module: 'preserve', types: ['node'] };
  writeFileSync(join(dir, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['check.ts'] }));
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  return spawnSync(process.execPath, [tsc, '-p', dir], { encoding: 'utf8' }).stdout;
}

describe('all that has been released', () => {
  it('is still exported, with types that fit', () => {
    expect(typeErrors()).toBe('');
  });

  it('would be missed if a function went, or asked for more', () => {
    const errors = typeErrors((now) => {
      writeFileSync(join(now, 'api/time.d.ts'), 'export declare function timedOut(a: 1, b: 1, c: 1, d: 1): boolean;');
    });
    expect(errors).toMatch(/\(a: 1, b: 1, c: 1, d: 1\) => boolean' is not assignable/);
  });

  it('is still a command, an argument or a flag, and none has become required', async () => {
    const program = await createProgram();
    const lines = commandLines(program);
    expect(released.commands.filter((line) => !lines.includes(line))).toEqual([]);
    const isOld = (demand) => released.commands.includes(demand.replace(/ (--|argument).*/, ''));
    expect(demandsOf(program).filter((demand) => isOld(demand) && !released.demands.includes(demand))).toEqual([]);
  });

  it("is still a route of the UI's server and of the arena", async () => {
    const [ui, arena] = [await startUi(scratch()), await startArena()];
    const gone = [];
    for (const name of [...released.uiRoutes, 'neverWas'])
      if ((await ui.call(name, { profile: 1, out: 1 })).status === 404) gone.push(name);
    for (const [method, path] of [...released.arenaRoutes, 'GET /never-was'].map((route) => route.split(' '))) {
      const stop = new AbortController();
      if ((await fetch(new URL(path, arena.url), { method, signal: stop.signal })).status === 404) gone.push(path);
      stop.abort();
    }
    await Promise.all([ui.stop(), arena.close()]);
    expect(gone).toEqual(['neverWas', '/never-was']);
  });

  it.each(['tables', 'monitor', 'fishing', 'moles'])('a pass that %s earned then still lets it act', async (name) => {
    const dir = scratch();
    cpSync(join(RELEASE, 'profiles', name), dir, { recursive: true });
    expect(whyNotActing(await loadBot(dir))).toBeNull();
  });
});
