// npm runs this to pack Reelbot, to install it from git or from a folder, and at times that need no build.
import { existsSync, realpathSync, rmSync } from 'node:fs';

const { npm_command: command, INIT_CWD: calledFrom = '.' } = process.env;
const built = existsSync('dist/cli/main.js');
const canBuild = existsSync('src') && existsSync('node_modules/typescript');
// In a clone, `npm ci` is followed by a build of its own, and `npx bot` should start at once.
const buildFollows = command === 'ci' && realpathSync(calledFrom) === realpathSync('.');
const readyToRun = built && (command === 'exec' || !canBuild);

if (!buildFollows && !readyToRun) {
  if (!canBuild) {
    console.error(`Reelbot is not built yet. Run \`npm ci && npm run build\` in ${process.cwd()}, then try again.`);
    process.exit(1);
  }
  // A build leaves the output of a deleted source behind, which must not be shipped.
  if (command === 'pack' || command === 'publish') rmSync('dist', { recursive: true, force: true });
  await import('./build.mjs');
}
