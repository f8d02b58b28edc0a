/** One edit to a copy of a bundled bot or profile. `from` is a passage of the file, or the path of a key in `profile.json`. */
export interface Change {
  bot: string;
  what: string;
  file: string;
  from: string;
  to: unknown;
}

const changesTo =
  (bot: string) =>
  (what: string, file: string, from: string, to: unknown): Change => ({ bot, what, file, from, to });
const [tables, fishing, monitor, moles] = ['tables', 'fishing', 'monitor', 'moles'].map(changesTo);
const PROFILE = 'profile.json';
const REEL = "  send(turn, 'reel', settings.reel);\n";

/** Each makes the bot play worse in some game that it could meet. */
export const BREAKING: Change[] = [
  tables('bets on the other side', 'patterns.ts', "{ B: 'red', P: 'blue' }", "{ B: 'blue', P: 'red' }"),
  tables(
    'takes a blue win for a red one',
    'counts.ts',
    "red === 0) return { winner: 'P'",
    "red === 0) return { winner: 'B'",
  ),
  tables('clicks cancel for confirm', 'betting.ts', "'confirm', buttons.confirm", "'confirm', buttons.cancel"),
  tables("clicks a button's corner", 'clicks.ts', '...centreOf(target)', 'x: target.x, y: target.y'),
  tables('confirms without seeing the button', 'betting.ts', ' && isButtonShown(table.button))', ')'),
  tables('counts a tie in the history', 'patterns.ts', "winner === 'T' ? history : ", ''),
  tables('keeps its history through a reset', 'results.ts', "  table.history = '';\n", ''),
  tables(
    'keeps the oldest wins, not the newest',
    'patterns.ts',
    '.slice(-HISTORY_LENGTH)',
    '.slice(0, HISTORY_LENGTH)',
  ),
  tables(
    'waits two seconds into each round',
    'betting.ts',
    '  if (!countsAreSteady(seat) || !isScoreInSight',
    '  if (turn.ms < (table.round?.startMs ?? 0) + 2000) return;\n  if (!countsAreSteady(seat) || !isScoreInSight',
  ),
  tables(
    'bets on a stale picture',
    'betting.ts',
    ' || turn.ms - seats[0].seenMs > turn.settings.timing.staleFrameMs',
    '',
  ),
  tables(
    'stops watching the confirm buttons',
    'layout.ts',
    '    ...layout.tables.flatMap(({ buttons }) => (buttons ? (buttons.confirm ?? [buttons.blue, buttons.red]) : [])),\n',
    '',
  ),
  tables('has its timer box shifted', PROFILE, 'layout.timer.x', 180),
  tables('has one table shifted', PROFILE, 'tables.4.y', 424),
  tables('has its red button misplaced', PROFILE, 'layout.buttons.red.x', 130),
  tables('reads digits far too loosely', PROFILE, 'thresholds', { digitStrictness: 0.1 }),
  tables('needs too great a change to see the button', PROFILE, 'thresholds', { confirmChange: 120 }),
  tables('takes win counts for hand totals', PROFILE, 'scoring', 'points'),

  fishing('never reels', 'machine.ts', REEL, ''),
  fishing('reels twice', 'machine.ts', REEL, REEL + REEL),
  fishing('forgets its cooldown', 'machine.ts', ' && phaseAgeMs(turn) >= settings.cooldownSeconds * 1000', ''),
  fishing(
    'takes any quick twitch for a bite',
    'bite.ts',
    'visual >= visualStandaloneFactor && smoothed >= 1',
    'fall.velocity >= minVelocityPxPerSec',
  ),
  fishing('never casts at the start', 'frames.ts', "  else fire(turn, { name: 'firstCast' });\n", ''),
  fishing('reels with the wrong key', PROFILE, 'reel', 'Enter'),
  fishing('casts a second late', PROFILE, 'cooldownSeconds', 2),
  fishing('searches only the sky', PROFILE, 'selection', { x: 0, y: 0, width: 800, height: 150 }),
  fishing('bites at a one-pixel fall', PROFILE, 'minFallPixels', 1),
  fishing('gives up before a fish can bite', PROFILE, 'maxWaitSeconds', 1),
  fishing('takes almost anything for the bobber', PROFILE, 'matchThreshold', 0.1),

  monitor(
    'lets play outrank the screens over it',
    'detector.ts',
    'rankOf(b.screen) - rankOf(a.screen)',
    'rankOf(a.screen) - rankOf(b.screen)',
  ),
  monitor(
    'saves every ending as a victory',
    'games.ts',
    'reachEnding(turn, to as Outcome, ms)',
    "reachEnding(turn, 'victory', ms)",
  ),
  monitor('never finds a game stuck', 'step.ts', 'game.idleMs >= stuckAfterMs', 'false'),
  monitor('lets a game that it gave up on start again', 'games.ts', "state.spent = 'running';", 'state.spent = null;'),
  monitor('has its defeat picture swapped', PROFILE, 'templates.defeat.file', 'templates/victory.png'),
  monitor('has its pause region shifted', PROFILE, 'templates.paused.region.y', 420),
  monitor('takes ten frames to believe a screen', PROFILE, 'confirmFrames', 10),
  monitor("reads one stat from its neighbour's row", PROFILE, 'stats.fields.units_lost.region.y', 0.4056),

  moles('hits bombs too', 'bot.ts', "readings[name].value === 'mole'", 'readings[name].value !== null'),
  moles(
    'clicks beside the mole',
    'bot.ts',
    'expiresMs: ms + 500',
    'x: readings[hole].region.x + 100, expiresMs: ms + 500',
  ),
  moles('clicks half a second late', 'bot.ts', 'heldFor(mole, 40, ms)', 'heldFor(mole, 540, ms)'),
  moles('clicks a mole again and again', 'bot.ts', 'whacked ? null : ', ''),
  moles('watches nothing', 'bot.ts', 'watch: () => holes', 'watch: () => []'),
  moles('right-clicks', 'bot.ts', "kind: 'click',", "kind: 'click', button: 'right',"),
  moles('lets its clicks expire at once', 'bot.ts', 'expiresMs: ms + 500', 'expiresMs: 500'),
  moles(
    'looks only every two seconds',
    'bot.ts',
    'intervalMs: 50, slowestMs: 100',
    'intervalMs: 2000, slowestMs: 2000',
  ),
];

/** None changes how the bot plays. */
export const HARMLESS: Change[] = [
  tables('numbers its clicks from 1000', 'clicks.ts', '++turn.state.clickCount', '1000 + ++turn.state.clickCount'),
  tables('words its labels otherwise', 'clicks.ts', '.name} $', '.name}: $'),
  tables(
    'clicks two pixels off centre',
    'clicks.ts',
    '...centreOf(target),',
    '...centreOf(target), x: centreOf(target).x + 2,',
  ),
  tables('lists its patterns in another order', PROFILE, 'patterns', 'bpb-b; bbp-p'),
  fishing('spells its key otherwise', PROFILE, 'reel', 'spacebar'),
  fishing('holds its key a little longer', PROFILE, 'keyHoldMs', 100),
  fishing(
    'keeps one more count in its state',
    'machine.ts',
    'state.metrics.casts++;',
    'state.metrics.casts++;\n  Object.assign(turn.state, { lastCastMs: turn.state.nowMs });',
  ),
  monitor('has one threshold a little higher', PROFILE, 'templates.victory.threshold', 0.8),
  monitor('words a reason otherwise', 'games.ts', 'screen was shown', 'screen came up'),
  moles('waits 10 ms longer', 'bot.ts', 'heldFor(mole, 40, ms)', 'heldFor(mole, 50, ms)'),
  moles(
    'gives the click before the event',
    'bot.ts',
    'clicks }, effects }',
    'clicks }, effects: effects.toReversed() }',
  ),
];

/** Harmless in play, but a recording of regions alone lacks the pixels that would show it. */
export const NOT_RECORDED: Change[] = [tables('has its timer box one pixel over', PROFILE, 'layout.timer.x', 151)];
