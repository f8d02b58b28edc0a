// Runs the packed product on Windows Node under Wine: npm run test:windows
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openRecording } from '../../src/recording/recording.ts';
import { bot as linuxBot, ROOT, scratch } from '../support/cli.ts';
import { inputsOf, until } from '../support/live.ts';
import { click, coloursOf, press, puppetWorkspace } from '../support/puppet.ts';
import { openWine, windowsPath } from './wine.ts';

const NOTE = '钓鱼 笔记.txt';
const project = join(scratch(), '我的 bot');
const wine = await openWine();
const startBot = (cwd: string, ...args: string[]) =>
  wine.start(cwd, wine.node, windowsPath(join(project, 'node_modules/reelbot/dist/cli/main.js')), ...args);

async function bot(cwd: string, ...args: string[]) {
  const { code, stdout, stderr } = await startBot(cwd, ...args).finished;
  assert.equal(code, 0, `bot ${args.join(' ')}\n${stdout}${stderr}`);
  return stdout;
}

async function notepad() {
  const windows = JSON.parse(await bot(project, 'windows', '--json'));
  return windows.find(({ title }) => title.includes(NOTE));
}

/** What Notepad holds after a bot has pressed these keys on this layout, typed `waQ1` and saved. */
async function notedOn(layout: string, keys: string[]) {
  wine.setLayout(layout);
  const turn = [click(240, 150), ...keys.map((key) => press(key)), { kind: 'type', text: ' waQ1' }, press('Ctrl+S')];
  const cwd = puppetWorkspace({ turns: [turn] });
  const note = join(cwd, NOTE);
  writeFileSync(note, '\ufeffold');
  wine.start(cwd, 'notepad', NOTE);
  await until('Notepad', notepad);
  await bot(cwd, 'live', '--profile', 'profile', '--window', '钓鱼', '--act', '--unverified', '--duration', '90');
  await until('the note to be saved', () => readFileSync(note, 'utf8').includes(' '), 10_000);
  return readFileSync(note, 'utf8').slice(1);
}

const STEPS = {
  async init() {
    assert.equal((await linuxBot(['init', project])).code, 0);
    execFileSync('npm', ['ci', '--os=win32', '--cpu=x64', '--ignore-scripts', '--no-audit', '--no-fund'], {
      cwd: project,
      stdio: 'inherit',
    });
    await bot(project, 'init', '第二 bot');
    assert.ok(existsSync(join(project, '第二 bot/package-lock.json')));
  },
  async 'the gate'() {
    assert.match(
      await bot(join(project, '第二 bot'), 'replay', '--assert-accuracy', '0.99', '--html', '报告 1.html'),
      /may act/,
    );
  },
  async import() {
    execFileSync('ffmpeg', [
      '-v',
      'error',
      '-f',
      'lavfi',
      '-i',
      'testsrc=size=320x180:rate=10:duration=2',
      '-pix_fmt',
      'yuv420p',
      join(project, '录像 1.mp4'),
    ]);
    await bot(project, 'import', '录像 1.mp4', '--out', 'recordings/导入 1');
    assert.equal(openRecording(join(project, 'recordings/导入 1')).frameCount, 20);
  },
  async teach() {
    mkdirSync(join(project, '桌 子'));
    cpSync(join(ROOT, 'templates/tables/profile.json'), join(project, '桌 子/profile.json'));
    const [taught, checked] = ['teach', 'check'].map((name) => windowsPath(join(ROOT, `recordings/tables-${name}`)));
    await bot(project, 'teach', taught, '--profile', '桌 子');
    await bot(project, 'replay', checked, '--profile', '桌 子', '--assert-accuracy', '0.99');
  },
  async "the UI's server"() {
    const server = startBot(project, 'ui');
    await until('the address', () => server.output().stdout.includes('\n') || server.child.exitCode !== null);
    const address = new URL(server.output().stdout.trim());
    assert.match(await (await fetch(address)).text(), /<script/);
    const listed = await (await fetch(new URL(`/api/workspace${address.search}`, address), { method: 'POST' })).text();
    assert.match(listed, /导入 1/);
    server.child.kill();
  },
  async 'a desktop run that captures, clicks, types and verifies'() {
    const cwd = puppetWorkspace({
      turns: [[click(240, 150)], [{ kind: 'type', text: 'Hi, 龙!' }], [press('Control+s')]],
      stays: true,
    });
    const note = join(cwd, NOTE);
    writeFileSync(note, '\ufeffstart ');
    wine.start(cwd, 'notepad', NOTE);
    await until('Notepad', notepad);
    const before = await notepad();
    assert.equal(before.process, 'notepad.exe');
    wine.xdotool('getactivewindow', 'windowsize', '--sync', '500', '400', 'windowmove', '--sync', '610', '270');
    await until('the window to move', async () => (await notepad()).region.x >= 600);

    const run = startBot(
      cwd,
      'live',
      '--profile',
      'profile',
      '--window',
      '钓鱼',
      '--act',
      '--unverified',
      '--record',
      '运行 1',
      '--duration',
      '90',
    );
    await until('the note to be saved', () => readFileSync(note).length > 12 || run.child.exitCode !== null);
    // The bot's own Control must be up first, or its release would undo this one.
    wine.xdotool('sleep', '1', 'keydown', 'ctrl+F12', 'sleep', '0.5', 'keyup', 'ctrl+F12');
    const { code, stderr } = await run.finished;
    assert.ok(code === 0 && stderr.includes('Stopped: Ctrl+F12 was pressed'), stderr);
    // The caret began at the start, so the text is at the end only if the click landed.
    assert.equal(readFileSync(note, 'utf8'), '\ufeffstart Hi, 龙!', stderr);
    const results = inputsOf(join(cwd, '运行 1')).filter(({ kind }) => kind === 'actionResult');
    assert.deepEqual(
      results.map(({ status }) => status),
      ['done', 'done', 'done'],
    );
    assert.ok(!inputsOf(join(cwd, '运行 1')).some(({ kind, key }) => kind === 'userClick' || key === 'Hidden'));
    assert.deepEqual((await coloursOf(join(cwd, '运行 1')))[0], [255, 255, 255]);
    assert.match(await bot(cwd, 'replay', '运行 1', '--verify'), /Verified/);
  },
  async "a person's play"() {
    const cwd = scratch();
    wine.setLayout('us');
    for (const name of ['other.txt', NOTE]) {
      writeFileSync(join(cwd, name), '');
      wine.start(cwd, 'notepad', name);
    }
    const act = (commands: string) => wine.xdotool(...`${commands} sleep 0.6`.split(' '));
    const activate = (name: string) => act(`search --sync --onlyvisible --name ${name} windowactivate --sync`);
    act('search --sync --onlyvisible --name other.txt windowsize --sync 300 200 windowmove 900 500');
    act('search --sync --onlyvisible --name 笔记 windowsize --sync 600 400 windowmove 100 100');
    activate('笔记');
    const { x, y } = (await notepad()).region;
    const run = startBot(cwd, 'record', '--window', '钓鱼', '--out', 'play', '--fps', '2', '--duration', '90');
    await until('the recording', () => run.output().stderr.includes('Recording.') || run.child.exitCode !== null);
    act(`sleep 1 mousemove ${x + 200} ${y + 100} click 1`);
    act('key w shift+a Return click 5');
    act(`mousedown 1 sleep 0.2 mousemove ${x + 300} ${y + 200} sleep 0.2 mouseup 1`);
    act('mousemove 1000 620 click 1');
    act('key h u n t e r Return');
    act('keydown ctrl+F12 sleep 0.5 keyup ctrl+F12');
    const { code, stderr } = await run.finished;
    assert.equal(code, 0, stderr);
    const inputs = inputsOf(join(cwd, 'play')).filter(({ kind, down }) => kind.startsWith('user') && down !== false);
    const told = ({ kind, key, keys, x, y, dy, to }) =>
      key ?? keys?.map((each) => each.key).join() ?? [kind, x ?? to.x, y ?? to.y, dy ?? []].flat().join(' ');
    assert.deepEqual(
      inputs.filter(({ keys }) => !keys).map(told),
      [
        ...['userClick 200 100', 'Hidden', 'Hidden', 'Hidden', 'Enter'],
        ...['userScroll 200 100 120', 'userDrag 300 200'],
      ],
      stderr,
    );
    assert.deepEqual(inputs.filter(({ keys }) => keys).map(told), ['w,ShiftLeft,A']);
  },
  async 'keys on AZERTY and Russian layouts'() {
    // Ctrl+A selects the old text only if it goes by the letter.
    const keys = ['Ctrl+A', 'KeyW', 'w', 'Digit1', 'Semicolon', 'KeyQ:a'];
    assert.equal(await notedOn('fr', keys), 'zw&ma waQ1');
    // Wine turns hardly any key into its Cyrillic letter. It does show that only the typed text goes out as text.
    assert.match(await notedOn('ru', keys), /^[а-я]*1[а-я]* waQ1$/);
  },
};

try {
  for (const [name, step] of Object.entries(STEPS)) {
    await step();
    console.log(`ok: ${name}`);
  }
  const { stdout } = await wine.start('/', wine.node, '-p', 'process.platform + " Node " + process.version').finished;
  console.log(`PASS on ${stdout.trim()} under ${wine.version}: ${Object.keys(STEPS).join('; ')}.`);
} finally {
  await wine.close();
}
