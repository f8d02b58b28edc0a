import type { ReactElement } from 'react';
import { valueAt } from '../model/boxes.ts';
import { editProfile } from '../model/calibration.ts';
import { inWords } from '../model/format.ts';
import type { Json, ProfileInfo, Setting } from '../model/types.ts';
import { TextBox } from '../parts/controls.tsx';

function Control({
  setting: { path, type, choices, fallback },
  value,
}: {
  setting: Setting;
  value?: Json;
}): ReactElement {
  const label = inWords(path.join('.'));
  const set = (to: Json | undefined): void => editProfile([{ path, value: to }]);
  if (type === 'boolean')
    return (
      <input
        type="checkbox"
        aria-label={label}
        checked={Boolean(value ?? fallback)}
        onChange={({ target }) => set(target.checked)}
      />
    );
  if (choices) {
    return (
      <select
        aria-label={label}
        value={String(value ?? fallback ?? '')}
        onChange={({ target }) => set(target.value || undefined)}
      >
        {fallback === undefined && <option />}
        {choices.map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    );
  }
  const commit = (text: string): void => set(text === '' ? undefined : type === 'number' ? Number(text) : text);
  return (
    <TextBox
      type={type === 'number' ? 'number' : 'text'}
      label={label}
      value={String(value ?? '')}
      placeholder={String(fallback ?? '')}
      onCommit={commit}
    />
  );
}

export function SettingsForm({ settings, content }: Pick<ProfileInfo, 'settings' | 'content'>): ReactElement {
  return (
    <div className="settings">
      {settings
        .filter(({ type }) => type !== 'rect')
        .map((setting) => (
          <div key={setting.path.join('.')}>
            <span title={setting.path.join('.')}>{inWords(setting.path.join('.'))}</span>
            <Control setting={setting} value={valueAt(content, setting.path)} />
          </div>
        ))}
    </div>
  );
}
