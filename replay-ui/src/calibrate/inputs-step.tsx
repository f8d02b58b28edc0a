import type { ReactElement } from 'react';
import { type Content, valueAt } from '../model/boxes.ts';
import { editProfile, useCalibration } from '../model/calibration.ts';
import { inWords } from '../model/format.ts';
import type { Json, Setting, Size } from '../model/types.ts';
import { TextBox } from '../parts/controls.tsx';

const POINT = 'a point';

type Click = { click: string | { x: number; y: number }; button?: string };

interface Props {
  content: Content;
  size: Size;
}

function InputForm({
  setting: { path, fallback, choices = [], mayBeNull },
  content,
  size,
}: Props & { setting: Setting }): ReactElement {
  const name = path.join('.');
  const title = inWords(name);
  const isNone = valueAt(content, path) === null;
  const input = (valueAt(content, path) ?? fallback ?? '') as string | Click;
  const click = typeof input === 'string' ? null : input;
  const point = typeof click?.click === 'object' ? click.click : null;
  const middle = { x: size.width >> 1, y: size.height >> 1 };
  const set = (value: Json | undefined): void => {
    editProfile([{ path, value }]);
    useCalibration.setState({ chosen: name, cutting: null });
  };
  const setWay = (button: string): void =>
    set(
      button === 'none' ? null : button === 'key' ? fallback : { click: click?.click ?? choices[0] ?? middle, button },
    );
  return (
    <div className="stack">
      <div className="row input">
        <b>{title}</b>
        <select
          aria-label={`${title} by`}
          value={isNone ? 'none' : click ? (click.button ?? 'left') : 'key'}
          onChange={({ target }) => setWay(target.value)}
        >
          <option value="key">Press a key</option>
          <option value="left">Left click</option>
          <option value="right">Right click</option>
          {mayBeNull && <option value="none">Not needed</option>}
        </select>
        {click ? (
          <select
            aria-label={`${title} on`}
            value={point ? POINT : String(click.click)}
            onChange={({ target }) => set({ ...click, click: target.value === POINT ? middle : target.value })}
          >
            {[...choices, POINT].map((place) => (
              <option key={place} value={place}>
                on {place === POINT ? place : `the ${place}`}
              </option>
            ))}
          </select>
        ) : (
          !isNone && <TextBox label={`${title} key`} value={String(input)} onCommit={(key) => set(key || undefined)} />
        )}
      </div>
      {point && (
        <div className="row input">
          <span />
          {(['x', 'y'] as const).map((axis) => (
            <span key={axis} className="prefixed" data-prefix={axis}>
              <TextBox
                type="number"
                label={`${title} ${axis}`}
                value={String(point[axis])}
                onCommit={(text) => set({ ...click, click: { ...point, [axis]: Math.round(Number(text)) } })}
              />
            </span>
          ))}
        </div>
      )}
    </div>
  );
}

export function InputsStep({ inputs, ...rest }: Props & { inputs: Setting[] }): ReactElement {
  return (
    <>
      {inputs.map((setting) => (
        <InputForm key={setting.path.join('.')} setting={setting} {...rest} />
      ))}
      <p className="muted">
        Name a key as <code>f</code>, <code>Space</code> or <code>F3</code>. Drag a point's ring on the picture.
      </p>
    </>
  );
}
