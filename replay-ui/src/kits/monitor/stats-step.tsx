import { Plus } from 'lucide-react';
import type { FormEvent, ReactElement } from 'react';
import { BoxList } from '../../calibrate/box-list.tsx';
import type { Box, Content } from '../../model/boxes.ts';
import { editProfile, useCalibration } from '../../model/calibration.ts';
import type { ProfileInfo } from '../../model/types.ts';
import { submitted, TextBox } from '../../parts/controls.tsx';
import { statEdit, statsOf } from './stat-boxes.ts';
import { keysOf } from './types.ts';

interface Props {
  info: ProfileInfo;
  content: Content;
}

function StatForm({ info, content, name }: Props & { name: string }): ReactElement {
  const stat = statsOf(info, content)[name];
  const standard = keysOf(info).standardStats.find((one) => one.name === name);
  const set = (change: object): void => editProfile(statEdit(info, content, name, { ...stat, ...change }));
  return (
    <div className="row">
      <span className="grow stack">
        <TextBox
          label="Words before the number"
          value={String(stat.label ?? '')}
          placeholder={standard?.labels[0] ?? name.replaceAll('_', ' ')}
          onCommit={(label) => set({ label: label || undefined })}
        />
      </span>
      <select
        aria-label="Kind of stat"
        value={String(stat.kind ?? standard?.kind ?? 'count')}
        onChange={({ target }) => set({ kind: target.value })}
      >
        <option>count</option>
        <option>duration</option>
      </select>
      <button type="button" onClick={() => editProfile(statEdit(info, content, name, undefined))}>
        Drop it
      </button>
    </div>
  );
}

export function StatsStep({ info, content, boxes }: Props & { boxes: Box[] }): ReactElement {
  const chosen = useCalibration((now) => now.chosen);
  const stats = statsOf(info, content);
  const chosenStat = Object.keys(stats).find((name) => `stats.${name}` === chosen);
  const add = (event: FormEvent<HTMLFormElement>): void => {
    submitted(({ words = '' }) => {
      const name = words.toLowerCase().replace(/[^a-z0-9]+/g, '_');
      if (!Object.hasOwn(stats, name)) editProfile(statEdit(info, content, name, {}));
      useCalibration.setState({ chosen: `stats.${name}` });
    })(event);
    event.currentTarget.reset();
  };
  return (
    <>
      <label className="check">
        <input
          type="checkbox"
          checked={boxes.length > 0}
          onChange={({ target }) => editProfile([{ path: ['stats'], value: target.checked ? {} : undefined }])}
        />
        Read the numbers on result screens
      </label>
      {boxes.length > 0 && (
        <>
          <p className="muted">
            Go to a victory or defeat screen. A number is found by the words before it; draw a box round one that is
            not.
          </p>
          <BoxList boxes={boxes} size={info.size} without={({ field }) => (field ? '' : 'the whole screen')}>
            {chosenStat && <StatForm info={info} content={content} name={chosenStat} />}
          </BoxList>
          <form className="row" onSubmit={add}>
            <input
              name="words"
              className="grow"
              aria-label="Name of another stat"
              placeholder="Another, such as Ships sunk"
              pattern="[A-Za-z].*"
              title="Start with a letter from A to Z"
              required
            />
            <button type="submit">
              <Plus /> Add
            </button>
          </form>
        </>
      )}
    </>
  );
}
