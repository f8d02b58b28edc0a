import { spawnSync } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, scratch } from './cli.ts';

/** What the type checker says of some modules that import the built package. Empty if they compile. */
export function typeErrorsIn(modules: string[]) {
  const dir = scratch();
  for (const [at, code] of modules.entries()) writeFileSync(join(dir, `example${at}.ts`), code);
  symlinkSync(join(ROOT, 'node_modules'), join(dir, 'node_modules'), 'junction');
  const paths = {
    reelbot: [join(ROOT, 'dist/api/index.d.ts')],
    'reelbot/testing': [join(ROOT, 'dist/testing/index.d.ts')],
  };
  const compilerOptions = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    module: 'preserve',
    types: ['node'],
    paths,
  };
  writeFileSync(join(dir, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  const { stdout, status } = spawnSync(process.execPath, [tsc, '-p', dir], { encoding: 'utf8' });
  return status === 0 ? '' : `${stdout}It exited with ${status}.`;
}
