// From a word's appearing on a page to the press on it, by the page's own clock.
import assert from 'node:assert/strict';
import { bot, scratch } from '../test/support/cli.ts';
import { serveSite } from '../test/support/site.ts';
import { sized } from '../test/support/size.ts';
import { profileWith } from '../test/support/toy-game.ts';
import { type Finding, summarise } from './measure.ts';

const CLICKS = sized(20, 1);
const POP_UPS = ['Daily offer', 'Connection lost', 'Level up', 'Rate us', 'Are you there'];

/** Each button comes at a new place and in a new shade, so that it has never been seen. */
const page = (
  isBusy: boolean,
): string => `<body style="margin:0"><canvas id="game" width="960" height="544"></canvas><script>
const pen = game.getContext('2d');
let button = null, count = 0;
const comeBack = (ms) => setTimeout(() => { count++; button = { x: 60 + (count * 137) % 480, y: 150 + (count * 71) % 250 }; }, ms);
const write = (text, x, y, px) => Object.assign(pen, { fillStyle: '#fff', font: px + 'px sans-serif' }).fillText(text, x, y);
const fill = (fillStyle, ...box) => Object.assign(pen, { fillStyle }).fillRect(...box);
function draw(ms) {
  fill('#263850', 0, 0, 960, 544);
  write('Harbour Town', 360, 60, 36);
  ['Shop', 'Quests', 'Guild', 'Mail', 'Settings'].forEach((tab, at) => write(tab, 80 + 170 * at, 510, 22));
  write('Gold ' + (${isBusy} ? Math.floor(ms / 100) : 1200), 30, 50, 22);
  if (${isBusy}) fill('#e8b93c', 820 + 50 * Math.cos(ms / 300), 260 + 50 * Math.sin(ms / 300), 40, 40);
  if (button) {
    button.shownMs ??= performance.now();
    fill('rgb(43,' + (110 + count) + ',62)', button.x, button.y, 160, 48);
    write('Collect', button.x + 42, button.y + 32, 22);
  }
  requestAnimationFrame(draw);
}
game.onpointerdown = ({ offsetX: x, offsetY: y }) => {
  const isHit = button && x > button.x && x < button.x + 160 && y > button.y && y < button.y + 48;
  report(isHit ? performance.now() - button.shownMs : null);
  button = null;
  comeBack(1200 + (count * 37) % 400);
};
comeBack(5000);
requestAnimationFrame(draw);
</script>`;

async function delaysOn(isBusy: boolean): Promise<number[]> {
  const popUps = isBusy ? POP_UPS : [];
  const profile = profileWith(
    `import { defineScript, text } from 'reelbot';
    export default defineScript({
      locators: { collect: text('Collect'), ${popUps.map((words, at) => `popUp${at}: text('${words}')`)} },
      interrupts: { ${popUps.map((_, at) => `popUp${at}: (game) => game.press('Escape')`)} },
      async play(game) { for (let click = 0; click < ${CLICKS}; click++) await game.click('collect'); },
    });`,
    { size: { width: 960, height: 544 } },
  );
  const site = await serveSite({ '/': page(isBusy) });
  const flags = ['--profile', profile, '--url', site.url, '--headless', '--act', '--unverified'];
  const { code, stderr } = await bot(['live', ...flags], { cwd: scratch() }).finally(site.close);
  assert.equal(code, 0, stderr);
  assert.ok(site.seen().length === CLICKS && !site.seen().includes(null), `Not every click hit: ${site.seen()}`);
  return site.seen();
}

export async function run(): Promise<Finding[]> {
  return [
    summarise("From a word's appearing to its click", 'ms', await delaysOn(false), 'aim: under 300'),
    summarise(
      'The same with five interrupts, a counter and an animation',
      'ms',
      await delaysOn(true),
      'aim: under 500',
    ),
  ];
}
