import { readdirSync } from 'node:fs';
import { installAndBuild, run } from './installed.mjs';

installAndBuild();
// The bundled recordings are named for their profiles. The user's own may be beside them, and not yet labelled.
const profiles = readdirSync('templates');
const bundled = readdirSync('recordings')
  .filter((name) => profiles.includes(name.split('-')[0]))
  .map((name) => `recordings/${name}`);
const checks = ['--assert-accuracy', '0.99', '--verify'];
if (!run(process.execPath, 'dist/cli/main.js', 'replay', ...bundled, ...checks)) process.exit(1);

console.log(`
That was \`npx bot replay --assert-accuracy 0.99 --verify\`, on the recordings in recordings/. Try next:

  npx bot arena                                   serve the practice game, and leave it running
  npx bot live --profile templates/tables         watch it in a browser; add --act --duration 120 to play
  npx bot --help                                  list every command

docs/guide.md takes you from your own game's page to a live bot.`);
