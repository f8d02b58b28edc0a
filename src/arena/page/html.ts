import { ARENA_PAGE, type ArenaGame } from '../game.ts';

export const TAINT_IMAGE =
  '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"><rect width="1" height="1"/></svg>';

function documentWith(title: string, style: string, body: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>${title}</title>
<link rel="icon" href="data:,">
<style>
body { margin: 0; background: #070b12; color: #e8edf5; font: 16px system-ui, sans-serif; }
${style}
</style>
${body}
</html>
`;
}

export function gamePage({ title, size }: ArenaGame): string {
  const style = `#stage { position: absolute; left: 0; top: 0; transform: translate(17px, 17px); }
#stage, canvas { width: ${size.width}px; height: ${size.height}px; }
canvas { display: block; cursor: pointer; }
#stopped { inset: 0; }
#dialog, #stopped { position: absolute; display: grid; place-items: center; overflow: hidden; background: #070b12d9; }
#dialog[hidden], #stopped[hidden] { display: none; }
#dialog p, #stopped p { padding: 28px 40px; border: 1px solid #44526b; border-radius: 12px; background: #182233; }`;
  const body = `<div id="stage">
<canvas id="${ARENA_PAGE.canvas.slice(1)}" aria-label="${title}"></canvas>
<div id="dialog" role="dialog" hidden><p>Are you still there?</p></div>
<div id="stopped" role="alert" hidden><p>The arena has stopped. Start it again with <code>bot arena</code>.</p></div>
</div>
<script src="/main.js"></script>`;
  return documentWith(title, style, body);
}

/** Holds the game in a scaled and offset frame under the other loopback name, which browsers treat as another site. */
export function framingPage({ title, size }: ArenaGame, url: URL): string {
  const inner = new URL(url);
  inner.hostname = url.hostname === 'localhost' ? '127.0.0.1' : 'localhost';
  inner.searchParams.delete('iframe');
  const style = `h1 { margin: 22px 0 0 83px; font-size: 20px; }
iframe { position: absolute; left: 83px; top: 61px; width: ${size.width + 34}px; height: ${size.height + 34}px;
  border: 5px solid #27344a; transform: scale(0.85); transform-origin: 0 0; }`;
  const source = inner.href.replaceAll('&', '&amp;');
  return documentWith(title, style, `<h1>Games lobby</h1>\n<iframe title="${title}" src="${source}"></iframe>`);
}
