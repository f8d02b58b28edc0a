import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { applyRepair } from '../../src/authoring/repair/apply.ts';
import { proposeRepair } from '../../src/authoring/repair/repair.ts';
import { ScriptSource } from '../../src/authoring/repair/script-source.ts';
import { bot, scratch, startBot } from '../support/cli.ts';
import { centred, menuGame } from '../support/menu-game.ts';
import { box, button, MENU, veil, words } from '../support/menus.ts';
import { recordPlay } from '../support/plays.ts';
import { playToy, profileWith } from '../support/toy-game.ts';

const SCRIPT = `import { defineScript, text } from 'reelbot';

// My daily errand.
const menu = { start: text('Start') /* the green one */ };

export default defineScript({
  locators: {
    ...menu,
    sword: text('Sword'), // Never the gems.
  },
  async play(game) {
    await game.click('start');
    await game.click('sword', { timeoutMs: 5000 });
  },
});
`;
const OLD = {
  title: { Start: [320, 200, 'shop'] },
  shop: { Sword: [200, 200, 'done'], Gems: [440, 200, 'done'] },
  done: {},
};
const renamed = { ...OLD, shop: { Blade: [200, 260, 'done'], Gems: OLD.shop.Gems } };

const playOf = (game, ...points: number[][]) =>
  recordPlay(game, async (hand) => {
    for (const [x, y, afterMs = 700] of points) await hand.wait(afterMs).then(() => hand.click({ x, y }));
    await hand.wait(900);
  });
const oldPlay = playOf(menuGame(OLD), [320, 200], [200, 200]);
const script = () => profileWith(SCRIPT, { size: MENU });
const codeIn = (profile: string) => readFileSync(join(profile, 'bot.ts'), 'utf8');
const pressedIn = async (profile: string, game) => playToy(profile, game).then(() => game.pressed);

test('an edit finds a locator wherever it is written, and keeps every other character', () => {
  const dir = scratch();
  const files = {
    'bot.ts':
      "import * as r from 'reelbot';\r\nimport { all } from './all.ts';\r\nexport default r.defineScript({\r\n\tlocators: all, // mine\r\n\tplay() {}\r\n});",
    'all.ts':
      "import { text } from 'reelbot';\nconst go = text('Go');\nexport const all = {\n  go,\n  'a b': 1 > 0 ? go : go // odd\n} as const;",
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(dir, name), text);
  const source = new ScriptSource(Object.keys(files).map((name) => join(dir, name)));
  for (const name of ['go', 'a b']) source.changeLocator(name, (old) => `${old}.or(picture('x'))`, ['picture']);
  source.add('locators', ["ad: text('Ad')"], ['text']);
  source.add('interrupts', ['ad: close']);
  expect(source.changed.map(({ after }) => after)).toEqual([
    files['bot.ts'].replace('// mine', '// mine\r\n\tinterrupts: { ad: close },'),
    "import { text, picture } from 'reelbot';\nconst go = text('Go');\nexport const all = {\n  go: go.or(picture('x')),\n  'a b': (1 > 0 ? go : go).or(picture('x')), // odd\n  ad: text('Ad'),\n} as const;",
  ]);
  expect(() => source.changeLocator('made', (old) => `${old}.or(x)`, [])).toThrow('Make it made.or(x) yourself');
});

test('a new icon, a new word and a new pop-up are mended on a yes, and both versions are then played', async () => {
  const icon = (context) =>
    [box(230, 177, 180, 46, '#2b8a3e'), box(305, 188, 30, 8, '#fff'), box(316, 188, 8, 26, '#fc0')].map((part) =>
      part(context),
    );
  const updated = { ...renamed, title: { Start: [320, 200, 'shop', icon] } };
  const parts = [
    veil(0.5),
    box(160, 80, 320, 220, '#5b3a8c'),
    words('Big news', 320, 140, { px: 30 }),
    button('Got it', 320, 260),
  ];
  const popUp = { fromMs: 0, parts, closer: centred(320, 260, 30) };
  const [cwd, profile] = [scratch(), script()];
  // It is found by the profile that it names.
  cpSync(profile, join(cwd, 'mine'), { recursive: true });
  cpSync(await oldPlay, join(cwd, 'old'), { recursive: true });
  const manifest = JSON.parse(readFileSync(join(cwd, 'old/manifest.json'), 'utf8'));
  writeFileSync(join(cwd, 'old/manifest.json'), JSON.stringify({ ...manifest, profile: 'mine' }));
  const play = await playOf(menuGame(updated, popUp), [320, 260], [320, 200, 1000], [200, 260]);
  const run = startBot(['repair', play, '--profile', 'mine'], { cwd });
  run.child.stdin.end('y\n');
  const { code, stdout, stderr } = await run.finished;
  expect([code, stdout], stderr).toEqual([
    0,
    expect.stringMatching(/bigNews is a new pop-up.*start broke.*sword broke.*passes on old, /s),
  ]);
  const mine = join(cwd, 'mine');
  expect(codeIn(mine)).toBe(
    SCRIPT.replace('text }', 'text, picture }')
      .replace("text('Start')", "text('Start').or(picture('start2.png'))")
      .replace("text('Sword')", "text('Sword').or(text('Blade'))")
      .replace(
        'gems.\n  },',
        "gems.\n    bigNews: text('Big news'),\n    gotIt: text('Got it'),\n  },\n  interrupts: { bigNews: (game) => game.click('gotIt') },",
      ),
  );
  expect(JSON.parse(readFileSync(join(mine, 'profile.json'), 'utf8')).tunedOn).toHaveLength(1);
  expect(await pressedIn(mine, menuGame(OLD))).toEqual(['Start', 'Sword']);
  expect(await pressedIn(mine, menuGame(updated, popUp))).toEqual(['Start', 'Blade']);
});

test.each([
  [
    'a step that is new',
    { ...OLD, title: { Start: [320, 200, 'map'] }, map: { Town: [320, 300, 'shop'] } },
    [
      [320, 300],
      [200, 200],
    ],
    /flow has changed.*sword only at step 3/,
  ],
  [
    'a question that the last click opens',
    {
      ...OLD,
      title: { Start: [320, 200, 'sure'] },
      sure: {
        parts: [
          button('Start', 320, 200),
          veil(0.5),
          box(160, 80, 320, 220, '#5b3a8c'),
          words('Are you sure?', 320, 140, { px: 30 }),
        ],
        OK: [320, 260, 'shop'],
      },
    },
    [
      [320, 260],
      [200, 200],
    ],
    /flow has changed/,
  ],
  [
    'a step that is dropped',
    { title: { Sword: [320, 200, 'last'] }, last: { Finish: [200, 300, 'done'] }, done: {} },
    [[200, 300]],
    /flow has changed.*went on to sword without start/,
  ],
  [
    'a click on another control of the old version',
    { ...OLD, shop: { Gems: OLD.shop.Gems } },
    [[440, 200]],
    /would then fail on/,
  ],
])('%s is not mended', async (_, screens, points, problem) => {
  const [profile, play] = [script(), await playOf(menuGame(screens), [320, 200], ...points)];
  expect(await proposeRepair([play, await oldPlay], { profile })).toMatchObject({
    edit: null,
    problem: expect.stringMatching(problem),
  });
});

test("a failed run's incident gives candidates, and the one that is chosen is written unless the script has changed", async () => {
  const [profile, run] = [script(), join(scratch(), 'run')];
  await playToy(profile, menuGame(renamed), { record: run });
  const unasked = await bot(['repair', run, await oldPlay, '--profile', profile, '--yes']);
  expect([unasked.code, unasked.stdout, codeIn(profile)]).toEqual([
    1,
    expect.stringMatching(/1 +text\('Blade'\).*2 +text\('Gems'\)/s),
    SCRIPT,
  ]);
  const repair = await proposeRepair([run, await oldPlay], { profile, candidate: 0 });
  writeFileSync(join(profile, 'bot.ts'), `${SCRIPT}// More.`);
  await expect(applyRepair(repair)).rejects.toThrow('has changed since');
  writeFileSync(join(profile, 'bot.ts'), SCRIPT);
  await applyRepair(repair);
  expect(await pressedIn(profile, menuGame(renamed))).toEqual(['Start', 'Blade']);
});
