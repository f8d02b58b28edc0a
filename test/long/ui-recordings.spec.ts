import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openRecording } from '../../src/recording/recording.ts';
import { probeVideo } from '../../src/recording/video/probe.ts';
import { writePng } from '../../src/vision/image-file.ts';
import { scratch } from '../support/cli.ts';
import { grey } from '../support/footage.ts';
import { goTo } from '../support/ui.ts';
import { expect, expectSoundAtEachWidth, test } from '../support/ui-fixture.ts';
import { ffmpeg } from '../support/video.ts';

const RECORDING = 'recordings/moles-check';

test.use({ bundled: [[RECORDING, 'templates/moles'], { scope: 'test' }] });

const video = (name: string, source: string) => {
  const path = join(scratch(), name);
  ffmpeg('-f', 'lavfi', '-i', source, '-preset', 'ultrafast', '-pix_fmt', 'yuv420p', path);
  return path;
};

test('a video is dropped, pictures are picked, a bad file is named, and a cancelled import leaves nothing', async ({
  page,
  ui,
  workspace,
}) => {
  await page.goto(ui.url);
  const bytes = [...readFileSync(video('a.mp4', 'testsrc=size=64x48:duration=1'))];
  const dataTransfer = await page.evaluateHandle((bytes) => {
    const dropped = new DataTransfer();
    dropped.items.add(new File([new Uint8Array(bytes)], '钓鱼 #1.mp4'));
    return dropped;
  }, bytes);
  await page.getByRole('heading', { name: 'Recordings' }).dispatchEvent('drop', { dataTransfer });
  await expect(page.getByRole('link', { name: 'recordings/钓鱼 #1' })).toBeVisible();

  const pick = async (picker: string, path: string) => {
    await page.getByRole('button', { name: 'Import' }).click();
    await expectSoundAtEachWidth(page);
    await page.getByLabel(picker).setInputFiles(path);
  };
  const shots = join(scratch(), 'shots');
  mkdirSync(shots);
  for (const level of [1, 2, 3]) await writePng(join(shots, `${level}.png`), grey({ width: 9, height: 9 }, level));
  writeFileSync(join(shots, 'notes.txt'), 'no video');
  await pick('Choose a folder of pictures', shots);
  await expect(page.getByRole('link', { name: 'recordings/shots' })).toBeVisible();
  expect(openRecording(join(workspace, 'recordings/shots')).frameCount).toBe(3);

  await pick('Choose videos', join(shots, 'notes.txt'));
  await expect(page.getByRole('alert')).toContainText(/^notes.txt: ffmpeg cannot read it/);

  await pick('Choose videos', video('long.mp4', 'testsrc=size=1920x1080:rate=5:duration=20'));
  await expect(page.getByText(/Importing long.mp4 \d+%/)).toBeVisible();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByText('long.mp4 was not imported')).toBeVisible();
  await expect.poll(() => readdirSync(join(workspace, '.reelbot/uploads'))).toEqual(['.gitignore']);
  expect(readdirSync(join(workspace, 'recordings')).sort()).toEqual(['moles-check', 'shots', '钓鱼 #1']);
});

test('a span is saved and exported, and a recording is renamed, deleted and brought back', async ({
  page,
  ui,
  workspace,
}) => {
  await page.goto(`${ui.url}#replay?recording=${RECORDING}&ms=2000`);
  await expect(page.getByText('No errors')).toBeVisible();
  await page.keyboard.press('i');
  await goTo(page, { ms: 6000 });
  await page.keyboard.press('o');
  await page.getByRole('button', { name: 'Save the span' }).click();
  await expectSoundAtEachWidth(page);
  await page.getByLabel('A file to show others').fill('exports/a');
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  await expect(page.getByText(/Exported \d+ frames to exports\/a.mp4/)).toBeVisible();
  expect((await probeVideo(join(workspace, 'exports/a.mp4'))).durationMs).toBeCloseTo(4100, -3);
  await page.getByRole('button', { name: 'Save the span' }).click();
  await page.getByRole('button', { name: 'Save as a fixture' }).click();
  await expect(page.getByText(/Saved \d+ frames as/)).toBeVisible();

  await page.keyboard.press('1');
  await page.getByRole('button', { name: `Rename ${RECORDING}-clip-1` }).click();
  await page.getByLabel('New name').fill(RECORDING);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('something is there already');
  await page.getByLabel('New name').fill('a-short');
  await page.keyboard.press('Enter');
  const short = 'recordings/a-short';
  // The second click comes once the next row has taken this one's place.
  await page.getByRole('button', { name: `Delete ${short}` }).click();
  await expect(page.getByRole('link', { name: short })).toBeHidden();
  const { x, y } = await page.getByRole('button', { name: `Delete ${RECORDING}` }).boundingBox();
  await page.mouse.move(x + 9, y + 9);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await page.reload();
  await expect(page.getByRole('button', { name: 'Bring it back' })).toHaveCount(1);
  expect(readdirSync(join(workspace, 'recordings'))).toEqual(['moles-check']);
  await page.getByRole('button', { name: 'Bring it back' }).click();
  await expect(page.getByRole('row', { name: short })).toContainText('Passes');
  expect(openRecording(join(workspace, short)).durationMs).toBeCloseTo(4000, -3);
  for (const undone of ['return', 'deletion', 'renaming']) {
    await page.keyboard.press('Control+z');
    await expect(page.getByText(`Undid the ${undone} of`)).toBeVisible();
  }
  expect(readdirSync(join(workspace, 'recordings'))).toEqual(['moles-check', 'moles-check-clip-1']);
});
