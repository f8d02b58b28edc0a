import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { describeError } from '../../src/core/errors.ts';
import { wholeOf } from '../../src/core/geometry.ts';
import { urlWithoutSecrets } from '../../src/core/secrets.ts';
import { writeDurably } from '../../src/files/durable.ts';
import { withLabels } from '../../src/gate/find.ts';
import { replay } from '../../src/gate/replay.ts';
import { copySpan } from '../../src/recording/copy-span.ts';
import { type FrameRecord, packRecord } from '../../src/recording/frame-record.ts';
import { importFootage } from '../../src/recording/import.ts';
import { formatLine } from '../../src/recording/journal.ts';
import { openRecording } from '../../src/recording/recording.ts';
import { RecordingFiles } from '../../src/recording/recording-files.ts';
import { diffProfiles } from '../../src/tools/diff.ts';
import { exportRecording } from '../../src/tools/export.ts';
import { writePng } from '../../src/vision/image-file.ts';
import { bot, ROOT, scratch } from '../support/cli.ts';
import { grey, LAMP_BOT, lampBot, lampInputs, recordLamp } from '../support/footage.ts';

const MANIFEST = { id: 'theirs', source: 'record' } as const;
const lamp = () => recordLamp(lampInputs([10, 200, 30]));

async function pictureOf(record: FrameRecord) {
  const dir = join(scratch(), 'rec');
  const [files, bytes] = [new RecordingFiles(dir, MANIFEST), packRecord(record)];
  files.append(formatLine({ input: { kind: 'frame', ms: 0, ageMs: 0 }, bytes: bytes.length }), bytes);
  files.close();
  return openRecording(dir).frameAt(0).stored.picture();
}

describe("someone else's recording", () => {
  it('cannot run a module that came with it, or one outside the working directory', async () => {
    const cwd = join(scratch(), 'project');
    const dir = join(cwd, 'recordings/theirs');
    cpSync(await lamp(), dir, { recursive: true });
    const mark = join(cwd, 'ran');
    for (const folder of [join(dir, 'profile'), join(cwd, '../outside')]) {
      mkdirSync(folder);
      writeFileSync(join(folder, 'profile.json'), '{"version":1,"bot":"./bot.js","size":{"width":8,"height":8}}');
      writeFileSync(join(folder, 'bot.js'), `require('node:fs').writeFileSync(${JSON.stringify(mark)}, '');`);
    }
    symlinkSync(join(dir, 'profile'), join(cwd, 'link'));
    for (const profile of ['recordings/theirs/profile', 'link', '../outside']) {
      writeFileSync(join(dir, 'manifest.json'), JSON.stringify({ version: 1, ...MANIFEST, profile }));
      expect(await bot(['replay'], { cwd })).toMatchObject({ code: 2, stderr: expect.stringContaining('--profile') });
    }
    expect(existsSync(mark)).toBe(false);
    await bot(['replay', '--profile', '../outside'], { cwd });
    expect(existsSync(mark)).toBe(true);
  });

  it('cannot read or write through a link', async () => {
    const [dir, mine] = [await lamp(), join(scratch(), 'mine.csv')];
    writeFileSync(mine, 'mine');
    for (const name of ['labels.csv', 'writer.lock', `manifest.json.${process.pid}.tmp`])
      symlinkSync(mine, join(dir, name));
    expect(() => withLabels(openRecording(dir))).toThrow(/labels\.csv: this is not an ordinary file/);
    writeDurably(join(dir, 'manifest.json'), '{}');
    new RecordingFiles(dir, MANIFEST, true).close();
    expect(readFileSync(mine, 'utf8')).toBe('mine');
  });

  it('cannot inflate past the limits, or pass another format for a JPEG', async () => {
    const frame = (
      size: { width: number; height: number },
      kind: 'exact' | 'lossy',
      count: number,
      content: string,
    ) => ({
      size,
      slots: Array.from({ length: count }, () => ({ kind, rect: wholeOf(size) })),
      changes: Array.from({ length: count }, (_, slot) => ({ slot, payload: Buffer.from(content) })),
    });
    const [small, large] = [8, 8192].map((side) => ({ width: side, height: side }));
    const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>';
    await expect(pictureOf(frame({ width: 9000, height: 9000 }, 'exact', 1, ''))).rejects.toThrow(/it is 9000x9000/);
    await expect(pictureOf(frame(large, 'exact', 3, ''))).rejects.toThrow(/would inflate to over/);
    await expect(pictureOf(frame(small, 'lossy', 1, svg))).rejects.toThrow(/is not a JPEG/);
  });

  it('is refused by name when it starts from a state that the bot cannot go on from', async () => {
    const dir = join(scratch(), 'cut');
    const files = new RecordingFiles(dir, { ...MANIFEST, bot: LAMP_BOT });
    copySpan(openRecording(await lamp()), files, { fromMs: 100, toMs: 300, start: { state: null } });
    files.close();
    await expect(replay(openRecording(dir), lampBot(), { identity: LAMP_BOT })).rejects.toThrow(
      /cut: the bot failed after starting from the state/,
    );
  });

  it('cannot make an endless video of two frames', async () => {
    const dir = await recordLamp(lampInputs([1, 2], 1e12));
    await expect(exportRecording(dir, { out: join(scratch(), 'out.mp4') })).rejects.toThrow(/over 24 hours/);
  });

  it('is refused at a line that has a right checksum and a wrong shape, or no end', async () => {
    const [forged, endless] = [await lamp(), await lamp()];
    appendFileSync(join(forged, 'journal.jsonl'), formatLine({ input: { kind: 'audio', ms: 900, levels: [] } }));
    expect(() => openRecording(forged)).toThrow(/journal\.jsonl:8: this is not a journal line/);
    truncateSync(join(endless, 'journal.jsonl'), 2 ** 26);
    expect(() => openRecording(endless)).toThrow(/journal\.jsonl:8: the line is over 16 MB long/);
  });
});

describe('nothing is lost in silence', () => {
  it('when any command opens a cut recording', async () => {
    const dir = await lamp();
    truncateSync(join(dir, 'frames.bin'), readFileSync(join(dir, 'frames.bin')).length - 1);
    const { code, stderr } = await bot(['export', dir, '--out', join(scratch(), 'frames')]);
    expect([code, stderr]).toEqual([
      0,
      expect.stringMatching(/whole up to frame 2, at 100 ms; frames\.bin lacks the 1 after/),
    ]);
  });

  it('when footage lies in the recording that it would replace', async () => {
    const dir = await lamp();
    mkdirSync(join(dir, 'shots'));
    await writePng(join(dir, 'shots/1.png'), grey({ width: 8, height: 8 }, 1));
    await expect(importFootage(join(dir, 'shots'), { out: dir, force: true })).rejects.toThrow(/would be lost/);
  });

  it('when another process has the recording, even with --force', async () => {
    const [dir, shots] = [join(scratch(), 'rec'), scratch()];
    await writePng(join(shots, '1.png'), grey({ width: 8, height: 8 }, 1));
    const writer = new RecordingFiles(dir, MANIFEST);
    const refusal = { code: 2, stderr: expect.stringContaining('another process is writing') };
    expect(await bot(['import', shots, '--out', dir, '--force'])).toMatchObject(refusal);
    writer.close();
    expect(readFileSync(join(dir, 'manifest.json'), 'utf8')).toContain('theirs');
  });

  it('when two imports race for one folder', async () => {
    const [out, shots] = [join(scratch(), 'rec'), scratch()];
    await writePng(join(shots, '1.png'), grey({ width: 8, height: 8 }, 1));
    const results = await Promise.allSettled([importFootage(shots, { out }), importFootage(shots, { out })]);
    expect(results.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
    expect(openRecording(out)).toMatchObject({ frameCount: 1, loss: null });
  });
});

describe("a URL's secrets", () => {
  it.each([
    ['https://ada:pw@example.com/play/0123456789abcdef0123456789/table;jsessionid=1?token=2#3', '/play//table'],
    ['https://example.com/s/x7Kp2Qa9/sid=4/12345678/', '/s////'],
    ['https://example.com/EN/v2/game2048/Siege-mode/index.html', '/EN/v2/game2048/Siege-mode/index.html'],
  ])('are dropped from %s', (url, path) => {
    expect(urlWithoutSecrets(url)).toBe(`https://example.com${path}`);
  });

  it('stay out of the errors that a recording keeps', () => {
    const error = new Error('interrupted by a navigation to "https://example.com/play?token=hunter2"');
    expect(describeError(error)).toBe('interrupted by a navigation to "https://example.com/play"');
  });

  it('stay out of a comparison of two profiles', async () => {
    const profiles = ['a', 'b'].map((name) => {
      const dir = scratch();
      cpSync(join(ROOT, 'templates/fishing/bobber.png'), join(dir, 'bobber.png'));
      const page = { url: `https://example.com/${name}?token=hunter2` };
      writeFileSync(
        join(dir, 'profile.json'),
        JSON.stringify({ version: 1, bot: 'fishing', size: { width: 200, height: 200 }, page }),
      );
      return dir;
    });
    const { settings } = await diffProfiles(profiles[0], profiles[1], [await lamp()]);
    expect(settings).toEqual([{ path: 'page.url', before: 'https://example.com/a', after: 'https://example.com/b' }]);
  });
});
