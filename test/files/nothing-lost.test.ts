import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { stillFrom } from '../../src/authoring/pictures/file-still.ts';
import { TemplateStore } from '../../src/authoring/pictures/template-store.ts';
import { reportNotes } from '../../src/authoring/teach/describe.ts';
import { teachAndSaveClasses } from '../../src/authoring/teach/taught.ts';
import { writeAllOrNothing } from '../../src/files/durable.ts';
import { importFootage } from '../../src/recording/import.ts';
import { cutClip } from '../../src/tools/clip/clip.ts';
import { BOT, bot, scratch, startBot } from '../support/cli.ts';
import { grey } from '../support/footage.ts';
import { until } from '../support/live.ts';
import { MOLES, molesWith, molesWorkspace } from '../support/moles.ts';
import { ffmpeg } from '../support/video.ts';

const LABELS = 'field,from_ms,to_ms,value\nlamp,0,500,on\n';
const textOf = (...path: string[]) => readFileSync(join(...path), 'utf8');
const filesIn = (dir: string) => readdirSync(dir, { recursive: true }).sort();

function film(cwd: string, name: string, source = 'testsrc=size=64x48:rate=10:duration=1') {
  ffmpeg('-f', 'lavfi', '-i', source, '-preset', 'ultrafast', join(cwd, name));
  return join(cwd, name);
}

describe('replacing a recording', () => {
  async function labelled() {
    const cwd = scratch();
    await importFootage(film(cwd, 'a.mp4'), { out: join(cwd, 'rec') });
    writeFileSync(join(cwd, 'rec/labels.csv'), LABELS);
    return cwd;
  }

  it('with the same video keeps its labels in place', async () => {
    const cwd = await labelled();
    await importFootage(join(cwd, 'a.mp4'), { out: join(cwd, 'rec'), force: true, compact: true, fps: 5 });
    expect([textOf(cwd, 'rec/labels.csv'), existsSync(join(cwd, 'rec/.replaced'))]).toEqual([LABELS, false]);
  });

  it('with other footage sets its labels and notes aside, and says where', async () => {
    const cwd = await labelled();
    writeFileSync(join(cwd, 'rec/notes.txt'), 'mine');
    film(cwd, 'b.mp4', 'testsrc2=size=64x48:rate=10:duration=1');
    const { code, stderr } = await bot(['import', 'b.mp4', '--out', 'rec', '--force'], { cwd });
    expect([code, existsSync(join(cwd, 'rec/labels.csv'))]).toEqual([0, false]);
    expect(stderr).toContain(`labels.csv, notes.txt, now kept in ${join('rec', '.replaced', '1')}`);
    expect([textOf(cwd, 'rec/.replaced/1/labels.csv'), textOf(cwd, 'rec/.replaced/1/notes.txt')]).toEqual([
      LABELS,
      'mine',
    ]);
  });

  it('twice keeps the labels of both times', async () => {
    const { cwd, recording } = molesWith();
    const out = join(cwd, 'clip');
    for (const turn of [0, 1, 2]) {
      await cutClip(recording, { from: 0, to: 1000, out, force: true });
      writeFileSync(join(out, 'labels.csv'), `turn ${turn}`);
    }
    expect(['1', '2'].map((place) => textOf(out, '.replaced', place, 'labels.csv'))).toEqual(['turn 0', 'turn 1']);
  });
});

describe('teaching again', () => {
  it('keeps what was taught before, and says where', async () => {
    const path = join(scratch(), 'lamp.json');
    const crop = (text: string, level: number) => ({
      field: 'lamp',
      text,
      image: grey({ width: 8, height: 8 }, level),
    });
    await teachAndSaveClasses('lamp', [crop('on', 250), crop('off', 10)], path, []);
    const before = textOf(path);
    const taught = await teachAndSaveClasses('lamp', [crop('lit', 200), crop('dark', 40)], path, []);
    const copy = join(path, '../.replaced/1/lamp.json');
    expect([textOf(copy), textOf(path) === before]).toEqual([before, false]);
    expect(reportNotes(taught)).toContain(`What it replaced is kept as ${copy}`);
  });

  it('keeps the picture that was cut before', async () => {
    const { profile, recording } = molesWith();
    const cut = async (width: number) =>
      (await TemplateStore.open(profile)).capture('hole', await stillFrom(recording, 0), {
        region: { x: 0, y: 0, width, height: 9 },
      });
    const before = readFileSync((await cut(10)).path);
    expect(readFileSync((await cut(20)).earlier)).toEqual(before);
  });
});

describe.skipIf(process.platform === 'win32')('an import that is killed', () => {
  async function killed(signal: NodeJS.Signals) {
    const cwd = scratch();
    film(cwd, 'long.mp4', 'testsrc=size=64x48:rate=100:duration=60');
    const run = startBot(['import', 'long.mp4', '--out', 'recordings/long'], { cwd });
    const dir = join(cwd, 'recordings');
    await until('the draft', () => existsSync(dir) && filesIn(dir).some((name) => name.endsWith('manifest.json')));
    run.child.kill(signal);
    await until('its end', () => run.child.exitCode !== null || run.child.signalCode !== null);
    return { cwd, dir };
  }

  it('by Ctrl-C leaves nothing', async () => {
    expect(filesIn((await killed('SIGINT')).dir)).toEqual([]);
  });

  it('outright leaves a draft only until the next import beside it', async () => {
    const { cwd, dir } = await killed('SIGKILL');
    expect(readdirSync(dir)).toHaveLength(1);
    const short = film(cwd, 'short.mp4');
    await Promise.all(['a', 'b'].map((name) => importFootage(short, { out: join(dir, name) })));
    expect(readdirSync(dir).sort()).toEqual(['a', 'b']);
  });
});

describe.skipIf(process.platform === 'win32')('a disk with no room', () => {
  /** A limit on the size of files fails a write midway, as a full disk does. */
  const cramped = (cwd: string, ...args: string[]) =>
    spawnSync('sh', ['-c', 'ulimit -f 16; exec "$@"', 'sh', process.execPath, BOT, ...args], { cwd, encoding: 'utf8' });

  it('fails a clip by the name of its file, and leaves nothing', () => {
    const cwd = molesWorkspace();
    const before = filesIn(cwd);
    const { status, stderr } = cramped(cwd, 'clip', MOLES.recording, '--from', '0', '--to', '30000', '--out', 'cut');
    expect([status, stderr, filesIn(cwd)]).toEqual([2, expect.stringMatching(/^cut\/frames\.bin: /m), before]);
  });

  it('fails init by the name of its file, and leaves nothing to block the next try', () => {
    const cwd = scratch();
    writeFileSync(join(cwd, 'package.json'), '{}');
    const { status, stderr } = cramped(cwd, 'init', '.');
    expect([status, stderr, filesIn(cwd)]).toEqual([2, expect.stringMatching(/frames\.bin: /), ['package.json']]);
  });

  it('leaves the export that was to be replaced', () => {
    const cwd = molesWorkspace();
    writeFileSync(join(cwd, 'moles.gif'), 'earlier');
    const { status, stderr } = cramped(cwd, 'export', MOLES.recording, '--out', 'moles.gif', '--force');
    expect([status, stderr, textOf(cwd, 'moles.gif')]).toEqual([2, expect.stringMatching(/^moles\.gif: /m), 'earlier']);
  });

  it.skipIf(!existsSync('/dev/full'))('is called full', async () => {
    const { code, stderr } = await bot(['replay', MOLES.recording, '--junit', '/dev/full'], { cwd: molesWorkspace() });
    expect([code, stderr]).toEqual([2, expect.stringContaining('/dev/full: the disk is full')]);
  });
});

it('files that belong together are all left as they were if one cannot be written', () => {
  const dir = scratch();
  writeFileSync(join(dir, 'old.txt'), 'before');
  mkdirSync(join(dir, 'folder'));
  const files = (last: string) => ['old.txt', 'new/deep/a.txt', last].map((name) => [join(dir, name), 'after']);
  expect(() => writeAllOrNothing(files('folder'))).toThrow(/EISDIR/);
  expect([filesIn(dir), textOf(dir, 'old.txt')]).toEqual([['folder', 'old.txt'], 'before']);
  writeAllOrNothing(files('b.txt'));
  expect([filesIn(dir).length, textOf(dir, 'old.txt'), textOf(dir, 'new/deep/a.txt')]).toEqual([6, 'after', 'after']);
});
