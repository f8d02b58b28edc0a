import type { MouseEvent, PointerEvent, ReactElement } from 'react';
import { useRef } from 'react';
import { usePlace } from '../model/place.ts';
import { pause } from '../model/playback.ts';
import { useAnswer } from '../model/query.ts';
import { matches, pointed, useScriptWork, useVerdict } from '../model/script.ts';
import { playSteps, profile, shownFrame } from '../model/studio.ts';
import type { Point } from '../model/types.ts';
import { placed } from '../studio/frame-view.tsx';
import { DragPath } from '../studio/gesture-marks.tsx';

/** A longer way between press and release, in screen pixels, moves the picture. */
const LEAST_DRAG = 4;
const TONES = { found: 'read', doubted: 'near', miss: 'near missed' };

function Action({
  points,
  tone,
  text,
  scale,
}: {
  points: Point[];
  tone: string;
  text: string;
  scale: number;
}): ReactElement {
  const end = points.at(-1);
  return end ? (
    <>
      {points.length > 1 && <DragPath from={points[0]} to={end} scale={scale} />}
      <span className={`click ${tone}`} style={{ left: end.x * scale, top: end.y * scale }}>
        <span className="tag" style={{ translate: `max(-50%, ${-end.x * scale}px)` }}>
          {text}
        </span>
      </span>
    </>
  ) : (
    <span className={`keys-pressed ${tone}`}>
      <span className="tag">{text}</span>
    </span>
  );
}

/** The step at this frame, what the script did in its place, and what the chosen locator finds. A click asks for a locator. */
export function ScriptMarks({ scale }: { scale: number }): ReactElement {
  const ms = useAnswer(shownFrame).data?.ms ?? 0;
  const steps = useAnswer(playSteps).data ?? [];
  const failure = useVerdict()?.failure;
  const locator = usePlace((place) => place.field);
  const [seen, target] = [useAnswer(matches).data, useAnswer(pointed).data];
  const pointing = useScriptWork((work) => work.pointing);
  const pressed = useRef({ x: 0, y: 0 });
  const press = ({ clientX: x, clientY: y }: PointerEvent): void => {
    pressed.current = { x, y };
  };
  const point = ({ clientX, clientY, currentTarget }: MouseEvent): void => {
    if (Math.hypot(clientX - pressed.current.x, clientY - pressed.current.y) >= LEAST_DRAG) return;
    if (!profile.data?.isScript) return;
    const { left, top } = currentTarget.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top].map((px) => Math.max(0, Math.floor(px / scale)));
    pause();
    useScriptWork.setState({ pointing: { ms, at: { x, y } } });
  };
  const failed = failure?.ms === ms ? failure : null;
  const number = failed?.step ?? steps.findIndex((step) => step.ms === ms) + 1;
  const step = steps[number - 1];
  return (
    <div className="editor drawing" onPointerDown={press} onPointerUp={point}>
      {seen?.ms === ms &&
        seen.locator === locator &&
        seen.matches.map(({ kind, region }, at) => (
          <span key={JSON.stringify(region)} className={`region ${TONES[kind]}`} style={placed(region, scale)}>
            <span className="tag">
              {kind === 'miss' ? `near miss ${at + 1 - Number(seen.reason === null)}` : locator}
            </span>
          </span>
        ))}
      {step && <Action points={step.points} tone="wanted" text={`Step ${number}: ${step.text}`} scale={scale} />}
      {failed?.actual && (
        <Action points={failed.actual.points} tone="instead" text={`Script: ${failed.actual.text}`} scale={scale} />
      )}
      {pointing?.ms === ms && target && <span className="region chosen" style={placed(target.region, scale)} />}
    </div>
  );
}
