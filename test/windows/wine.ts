import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { findOnPath } from '../../src/files/programs.ts';
import { scratch } from '../support/cli.ts';
import { openVirtualScreen } from '../support/virtual-screen.ts';

/** Kept between runs, as they take minutes to make. */
const KEPT = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'reelbot-windows');
const PROGRAMS = join(KEPT, 'programs');

const FFMPEG_PACKAGE = '@ffmpeg-installer/win32-x64';
const FFMPEG_FOLDER = join(KEPT, 'node_modules', FFMPEG_PACKAGE);

export const windowsPath = (path: string) => `Z:${path.replaceAll('/', '\\')}`;

function fetchPrograms() {
  mkdirSync(KEPT, { recursive: true });
  if (!existsSync(join(PROGRAMS, 'node.exe'))) {
    const installer = findOnPath('micromamba', 'mamba', 'conda');
    if (!installer) throw new Error('Windows Node comes from conda-forge. Install micromamba, and run this again.');
    // An install that was cut short leaves a folder that the installer refuses.
    rmSync(PROGRAMS, { recursive: true, force: true });
    const flags = ['create', '-y', '-p', PROGRAMS, '-c', 'conda-forge', '--override-channels', 'nodejs=20'];
    execFileSync(installer, flags, { stdio: 'inherit', env: { ...process.env, CONDA_SUBDIR: 'win-64' } });
  }
  // The package is for another platform, which npm allows only by force.
  if (!existsSync(FFMPEG_FOLDER))
    execFileSync('npm', ['install', '--prefix', KEPT, '--force', '--no-audit', `${FFMPEG_PACKAGE}@4.1.0`], {
      stdio: 'inherit',
    });
}

/** esbuild's runtime takes random bytes from a DLL that Wine 8 lacks. This one passes the call on to its older twin. */
function linkRandomBytes() {
  const exports = join(scratch(), 'exports.def');
  writeFileSync(exports, 'LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n');
  const library = join(KEPT, 'prefix/drive_c/windows/system32/bcryptprimitives.dll');
  if (!existsSync(library)) execFileSync('ld', ['-m', 'i386pep', '--shared', '-e', '0', '-o', library, exports]);
}

/** Windows 10 under Wine, on a screen of its own, with Windows builds of Node and ffmpeg on its PATH. */
export async function openWine() {
  fetchPrograms();
  const screen = await openVirtualScreen('1280x800', { managed: true });
  const env = {
    ...Object.fromEntries(
      Object.entries(process.env).filter(([name]) => !/^(FFMPEG_PATH|CHROME_PATH|NODE_)/.test(name)),
    ),
    ...screen.env,
    LC_ALL: 'C.UTF-8',
    WINEPREFIX: join(KEPT, 'prefix'),
    WINEDEBUG: '-all',
    WINEDLLOVERRIDES: 'mscoree,mshtml=',
    WINEPATH: [PROGRAMS, FFMPEG_FOLDER].map(windowsPath).join(';'),
  };
  execFileSync('wine', ['winecfg', '-v', 'win10'], { env, stdio: 'ignore' });
  linkRandomBytes();

  /** Node cannot use a Unix pipe as its standard streams here, so they are files. */
  function start(cwd: string, ...args: string[]) {
    const [out, err] = ['out', 'err'].map((name) => join(scratch(), name));
    const stdio = [openSync(out, 'w+'), openSync(out, 'w'), openSync(err, 'w')];
    const child = spawn('wine', args, { cwd, env, stdio });
    for (const descriptor of stdio) closeSync(descriptor);
    const output = () => ({ stdout: readFileSync(out, 'utf8'), stderr: readFileSync(err, 'utf8') });
    return { child, output, finished: once(child, 'exit').then(([code]) => ({ code, ...output() })) };
  }

  return {
    start,
    node: join(PROGRAMS, 'node.exe'),
    version: execFileSync('wine', ['--version'], { env, encoding: 'utf8', stdio: 'pipe' }).split(' ')[0].trim(),
    xdotool: screen.xdotool,
    /** Ends every program, since Wine takes its layout from the screen's as it starts. */
    setLayout(layout: string) {
      execFileSync('wineserver', ['--kill', '--wait'], { env });
      screen.setLayout(layout);
    },
    async close() {
      await start('/', 'wineboot', '--kill').finished;
      screen.close();
    },
  };
}
