// A script buys on a page whose pop-ups come at random, and the page counts: npm run soak:purchases [-- COUNT]
import { join } from 'node:path';
import { bot, scratch } from '../support/cli.ts';
import { effectsOf } from '../support/live.ts';
import { serveSite } from '../support/site.ts';
import { profileWith } from '../support/toy-game.ts';
import '../support/kits.ts';

const count = Number(process.argv[2] ?? 500);
// Buying changes nothing on screen. Some pop-ups come by themselves, and some thank for a purchase.
const site = await serveSite({
  '/': `<body style="margin:0"><canvas id="game" width="400" height="300"></canvas><script>
  let [isUp, timer] = [false];
  const context = game.getContext('2d');
  const box = (colour, ...rect) => Object.assign(context, { fillStyle: colour }).fillRect(...rect);
  const draw = () => {
    box('#203050', 0, 0, 400, 300); box('#ff0000', 20, 20, 120, 50);
    if (isUp) { box('#0004', 0, 0, 400, 300); box('#ffffff', 160, 120, 200, 140); box('#0000ff', 220, 190, 80, 40); }
    requestAnimationFrame(draw);
  };
  const popUpIn = (ms) => { clearTimeout(timer); timer = setTimeout(() => { isUp = true; }, ms); };
  game.onpointerdown = ({ offsetX }) => {
    if (offsetX > 200) { isUp = false; return popUpIn(300 + 3000 * Math.random()); }
    report(isUp ? 'taken' : 'bought');
    if (!isUp && Math.random() < 0.15) popUpIn(600 * Math.random());
  };
  draw(); popUpIn(2000);
  </script>`,
});
const profile = profileWith(
  `import { colour, defineScript } from 'reelbot';
  export default defineScript({
    locators: { order: colour('#ff0000'), offer: colour('#ffffff'), close: colour('#0000ff') },
    interrupts: { offer: (game) => game.click('close') },
    async play(game) { for (let at = 0; at < ${count}; at++) await game.click('order'); },
  });`,
  { size: { width: 400, height: 300 } },
);
const cwd = scratch();
const flags = ['--url', site.url, '--headless', '--act', '--unverified', '--record', 'run'];
const { code, stderr } = await bot(['live', '--profile', profile, ...flags], { cwd });
site.close();

const presses: { isRepeated: boolean; isReported: boolean }[] = [];
for (const effect of effectsOf(join(cwd, 'run'))) {
  const last = presses.at(-1);
  if (effect.kind === 'event' && String(effect.value).includes('may have taken')) last.isReported = true;
  if (effect.kind !== 'click' || !effect.label.startsWith('order')) continue;
  if (effect.label.includes('again')) last.isRepeated = true;
  presses.push({ isRepeated: false, isReported: false });
}
const judged = site.seen().map((fate, at) => ({ fate, ...presses[at] }));
const countOf = (test: (press: (typeof judged)[number]) => boolean) => judged.filter(test).length;
const sums = {
  presses: presses.length,
  'seen by the page': judged.length,
  bought: countOf(({ fate }) => fate === 'bought'),
  'made twice': countOf(({ fate, isRepeated }) => fate === 'bought' && isRepeated),
  'taken and made again': countOf(({ fate, isRepeated }) => fate === 'taken' && isRepeated),
  'taken and reported': countOf(({ fate, isReported }) => fate === 'taken' && isReported),
  'lost in silence': countOf(({ fate, isRepeated, isReported }) => fate === 'taken' && !isRepeated && !isReported),
  'reported, though bought': countOf(({ fate, isReported }) => fate === 'bought' && isReported),
};
console.log(sums);
if (code !== 0) console.error(stderr);
process.exitCode = code || sums['made twice'] || sums['lost in silence'] || judged.length !== presses.length ? 1 : 0;
