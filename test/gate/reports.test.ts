import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { bot } from '../support/cli.ts';
import { MOLES, molesWorkspace, replaceIn } from '../support/moles.ts';

const ODD_NAME = 'recordings/<b>&"odd"';

function workspaceWithFailure() {
  const cwd = molesWorkspace();
  cpSync(join(cwd, MOLES.recording), join(cwd, ODD_NAME), { recursive: true });
  replaceIn(join(cwd, MOLES.profile, 'bot.ts'), 'values:', 'unused:');
  replaceIn(join(cwd, ODD_NAME, 'labels.csv'), ',bomb,', ',<script>alert(1)</script>,');
  return cwd;
}

describe('bot replay', () => {
  it('writes JUnit and HTML reports of a failure, in which names and labels stay text', async () => {
    const cwd = workspaceWithFailure();
    const { code } = await bot(
      ['replay', '--assert-accuracy', '0.99', '--junit', 'out/r.xml', '--html', 'out/r.html'],
      { cwd },
    );
    expect(code).toBe(1);
    const [xml, html] = ['xml', 'html'].map((kind) => readFileSync(join(cwd, `out/r.${kind}`), 'utf8'));
    expect(xml).toContain('<testsuite name="reelbot" tests="2" failures="1">');
    expect([xml.match(/<testcase /g)?.length, xml.match(/<failure /g)?.length]).toEqual([2, 1]);
    expect(html).toMatch(
      /<img alt="hole\d at \d+ ms" [^>]*src="data:image\/png;base64,[^>]*><\/td><td>.*script.*<\/td><td>.*>bomb</,
    );
    expect(html).not.toMatch(/(src|href)="(?!data:)/);
    for (const text of [xml, html]) expect(text).not.toMatch(/<script|<b>|"odd"/);
  });

  it('leaves no earlier green report in place when it cannot run', async () => {
    const cwd = molesWorkspace();
    const gate = () => bot(['replay', '--assert-accuracy', '0.99', '--junit', 'r.xml', '--html', 'r.html'], { cwd });
    const reports = () => ['r.xml', 'r.html'].map((name) => readFileSync(join(cwd, name), 'utf8')).join();
    expect([(await gate()).code, reports()]).toEqual([0, expect.stringMatching(/failures="0".*Passed/s)]);
    writeFileSync(join(cwd, MOLES.profile, 'bot.ts'), '(');
    expect([(await gate()).code, reports()]).toEqual([
      2,
      expect.stringMatching(/failures="1".*does not compile.*Failed/s),
    ]);
  });

  it('gives the same results on workers as in series', async () => {
    const cwd = workspaceWithFailure();
    cpSync(join(cwd, MOLES.recording), join(cwd, 'recordings/third'), { recursive: true });
    const withoutTimings = async (workers: string) => {
      const { code, stdout } = await bot(
        ['replay', '--assert-accuracy', '0.99', '--json', '--no-cache', '--workers', workers],
        {
          cwd,
        },
      );
      return {
        code,
        report: JSON.parse(stdout, (key, value) => (key === 'speed' || key === 'latencyMs' ? undefined : value)),
      };
    };
    const inSeries = await withoutTimings('1');
    expect(inSeries.report.recordings.map(({ failures }) => failures.length)).toEqual([1, 0, 0]);
    expect(await withoutTimings('2')).toEqual(inSeries);

    const frames = readFileSync(join(cwd, 'recordings/third/frames.bin'));
    writeFileSync(join(cwd, 'recordings/third/frames.bin'), frames.fill(0, 100, 110));
    expect(await bot(['replay', '--workers', '2'], { cwd })).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/^recordings.third.frames\.bin/),
    });
  });
});
