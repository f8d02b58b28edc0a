// Gets a machine ready for the tests: packages, a build, a browser and ffmpeg.
import { installAndBuild, run } from './installed.mjs';

installAndBuild();
const { findBrowser } = await import('../dist/live/browser/find-browser.js');
const { findFfmpeg } = await import('../dist/recording/ffmpeg.js');
const { findOnPath } = await import('../dist/files/programs.js');

function aptInstall(name) {
  if (!findOnPath('apt-get')) return false;
  // `sudo -n` fails at once where it would have to ask for a password.
  const apt = [
    ...(process.getuid() === 0 ? [] : ['sudo', '-n']),
    'env',
    'DEBIAN_FRONTEND=noninteractive',
    'apt-get',
    '-qq',
  ];
  return run(...apt, 'update') && run(...apt, 'install', '-y', '--no-install-recommends', ...name.split(' '));
}

function problemWith(find) {
  try {
    find();
    return null;
  } catch (error) {
    return error.message;
  }
}

function ensure(name, find, installers) {
  for (const install of installers) {
    if (!problemWith(find)) return;
    console.error(`Trying to install ${name}.`);
    install();
  }
  const problem = problemWith(find);
  if (!problem) return;
  console.error(problem);
  process.exit(1);
}

ensure('Chromium', findBrowser, [
  () => aptInstall('chromium'),
  () => run(process.execPath, 'node_modules/playwright-core/cli.js', 'install', 'chromium'),
]);
ensure('ffmpeg', findFfmpeg, [
  () => aptInstall('ffmpeg'),
  () => findOnPath('brew') && run('brew', 'install', 'ffmpeg'),
]);

// The desktop world is tested on a virtual X screen, which only Linux has.
if (process.argv.includes('--desktop') && process.platform === 'linux') {
  for (const [program, name] of [
    ['Xvfb', 'xvfb'],
    ['xdotool', 'xdotool'],
    ['openbox', 'openbox'],
    ['xev', 'x11-utils'],
    ['ps', 'procps'],
    ...(process.argv.includes('--wine')
      ? [
          ['wine', 'wine wine64'],
          ['ld', 'binutils'],
        ]
      : []),
  ]) {
    const find = () => {
      if (!findOnPath(program)) throw new Error(`${program} was not found. Run \`sudo apt-get install ${name}\`.`);
    };
    ensure(program, find, [() => aptInstall(name)]);
  }
}
