import { describeError } from '../../core/errors.ts';
import { type Action, ARENA_PAGE, type ArenaGame } from '../game.ts';
import { createGame } from '../games.ts';
import type { Message, PageArrangement } from '../protocol.ts';
import { listenForGestures } from './gestures.ts';
import { Reporter } from './reporter.ts';
import { openSpeaker } from './speaker.ts';
import { openSurface } from './surface.ts';

const query = new URLSearchParams(location.search);
const framesPerSecond = Number(query.get('fps')) || (query.has('webgl') ? 12 : 20);
const canvas = document.querySelector(ARENA_PAGE.canvas) as HTMLCanvasElement;
const stage = document.querySelector('#stage') as HTMLElement;
const dialog = document.querySelector('#dialog') as HTMLElement;
const stopped = document.querySelector('#stopped') as HTMLElement;
const pageId = crypto.randomUUID();

function arrange({ offset, dialog: over }: PageArrangement): void {
  Object.assign(stage.style, { left: `${offset.x}px`, top: `${offset.y}px` });
  dialog.hidden = !over;
  if (over) dialog.style.cssText = `left:${over.x}px;top:${over.y}px;width:${over.width}px;height:${over.height}px`;
}

/** Sleeps between frames, since a browser that is asked for every animation frame never rests. */
function animate(drawFrame: () => void): void {
  const intervalMs = 1000 / framesPerSecond;
  const halfRefreshMs = 8;
  const tick = (): void => {
    if (!stopped.hidden) return;
    setTimeout(() => requestAnimationFrame(tick), intervalMs - halfRefreshMs);
    drawFrame();
  };
  requestAnimationFrame(tick);
}

async function play(game: ArenaGame, reporter: Reporter, nowMs: () => number): Promise<void> {
  const paint = await openSurface(canvas, game, query);
  const speak = openSpeaker(game);
  const drawFrame = (): void => {
    const ms = nowMs();
    speak(ms);
    paint(ms);
    reporter.painted(ms, game.readingsAt(ms));
    canvas.dataset.ready ??= 'true';
  };
  if (game.takesGestures) {
    listenForGestures(canvas, game.size, nowMs, (action) => {
      game.act(action);
      reporter.acted(action);
    });
  }
  let pressedMs = 0;
  addEventListener('pointerdown', () => (pressedMs = nowMs()));
  addEventListener('click', ({ target, clientX, clientY }) => {
    const ms = nowMs();
    if (target !== canvas) {
      reporter.clickedPage({ ms, on: dialog.contains(target as Node) ? 'dialog' : 'page', x: clientX, y: clientY });
      return;
    }
    if (game.takesGestures) return;
    const box = canvas.getBoundingClientRect();
    const scale = game.size.width / box.width;
    const place = { x: (clientX - box.x) * scale, y: (clientY - box.y) * scale };
    const action: Action = { type: 'click', ms, ...place, heldMs: Math.max(0, ms - pressedMs) };
    game.act(action);
    reporter.acted(action);
    requestAnimationFrame(drawFrame);
  });
  const onKey = (event: KeyboardEvent): void => {
    if (!game.keys?.includes(event.code)) return;
    event.preventDefault();
    if (event.repeat) return;
    const action: Action = { type: event.type === 'keydown' ? 'keyDown' : 'keyUp', ms: nowMs(), key: event.code };
    game.act(action);
    reporter.acted(action);
  };
  addEventListener('keydown', onKey);
  addEventListener('keyup', onKey);
  animate(drawFrame);
}

/** Starts from the server's state, and returns the handler of its later messages. */
function join(hello: Message & { type: 'hello' }): (message: Message) => void {
  const game = createGame(hello.options);
  const nowMs = (): number => Math.max(0, Date.now() - hello.startedAtEpochMs);
  const reporter = new Reporter(pageId, nowMs);
  for (const action of hello.actions) game.act(action);
  if (game.notesArrivals) {
    const arrival: Action = { type: 'arrive', ms: nowMs() };
    game.act(arrival);
    reporter.acted(arrival);
  }
  arrange(hello.staging);
  play(game, reporter, nowMs).catch((error) => document.body.replaceChildren(describeError(error)));
  return (message) => {
    if (message.type === 'action') game.act(message.action);
    else if (message.type === 'staging') arrange(message.staging);
    // A second hello follows a lost connection, perhaps to a new arena on the same port.
    else return location.reload();
    reporter.answer(message.serial);
  };
}

let handle: ((message: Message) => void) | undefined;
const messages = new EventSource(`/messages?page=${pageId}`);
// The page has its own copy of the game, which would play on with nobody keeping the record.
messages.onerror = () => {
  stopped.hidden = false;
};
messages.onmessage = ({ data }) => {
  if (handle) handle(JSON.parse(data));
  else handle = join(JSON.parse(data));
};
