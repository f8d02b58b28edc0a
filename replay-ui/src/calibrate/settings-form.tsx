import { Fragment, type ReactElement } from 'react';
import { panelsOf } from '../kits/registry.ts';
import { messageOf } from '../model/api.ts';
import { type Content, valueAt } from '../model/boxes.ts';
import { editProfile } from '../model/calibration.ts';
import { inWords } from '../model/format.ts';
import { complain } from '../model/notice.ts';
import type { Json, ProfileInfo, Setting } from '../model/types.ts';
import { TextBox } from '../parts/controls.tsx';

/** The other types are set on the picture, or in a step of their own. */
const TYPED: Setting['type'][] = ['number', 'boolean', 'string', 'numbers', 'strings', 'json'];
const UNITS: Record<string, string> = { seconds: 's', 'px per sec': 'px/s', hz: 'Hz' };

function parsed(text: string, type: Setting['type']): Json {
  // What is no number is sent as typed, so that the refusal can name it.
  const number = (word: string): Json => (Number.isFinite(Number(word)) ? Number(word) : word);
  const items = text.split(',').flatMap((item) => item.trim() || []);
  if (type === 'json') return JSON.parse(text);
  if (type === 'numbers') return items.map(number);
  if (type === 'strings') return items;
  return type === 'number' ? number(text) : text;
}

function shown(value: Json | undefined, type: Setting['type']): string {
  if (type === 'json') return JSON.stringify(value) ?? '';
  return Array.isArray(value) ? value.join(', ') : String(value ?? '');
}

export function Control({ setting, content }: { setting: Setting; content: Content }): ReactElement {
  const { path, type, choices, fallback, siblings, holdsParent } = setting;
  const value = valueAt(content, path);
  const label = inWords(path.join('.'));
  const set = (to: Json | undefined): void => {
    const [parent, key] = [path.slice(0, -1), path[path.length - 1]];
    const others = { ...siblings, ...(valueAt(content, parent) as Content) };
    if (holdsParent && to === undefined) editProfile([{ path: parent }]);
    else
      editProfile([
        siblings ? { path: parent, value: { ...others, [key]: to ?? siblings[key] } } : { path, value: to },
      ]);
  };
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
  const commit = (text: string): void => {
    try {
      set(text === '' ? undefined : parsed(text, type));
    } catch (error) {
      complain(`${label} is not JSON (${messageOf(error)}).\nCorrect it, or press Escape for the old value.`);
    }
  };
  return (
    <TextBox
      type={type === 'number' ? 'number' : 'text'}
      label={label}
      value={shown(value, type)}
      placeholder={shown(fallback, type) || (type.endsWith('s') ? 'with, commas' : type === 'json' ? 'as JSON' : '')}
      beforeEmptying={panelsOf(String(content.bot)).calibration?.beforeEmptying?.(path)}
      onCommit={commit}
    />
  );
}

/** `safetyMarginMs` becomes "Safety margin (ms)". */
function titleOf(path: string[]): string {
  return inWords(path.join('.'))
    .replace(/\b(url|ocr|roi)\b/gi, (letters) => letters.toUpperCase())
    .replace(/ (ms|seconds|px per sec|px|hz)$/, (_, unit) => ` (${UNITS[unit] ?? unit})`);
}

export function SettingsForm({ settings, content }: Pick<ProfileInfo, 'settings' | 'content'>): ReactElement {
  const typed = settings.filter(({ type, path }) => TYPED.includes(type) && (path[0] !== 'stats' || content.stats));
  const groupOf = ({ path }: Setting): string => (path.length > 1 ? path[0] : '');
  return (
    <div className="settings">
      {[...new Set(typed.map(groupOf))].map((group) => (
        <Fragment key={group}>
          <h3>{inWords(group || 'bot')}</h3>
          {typed
            .filter((setting) => groupOf(setting) === group)
            .map((setting) => (
              <div key={setting.path.join('.')}>
                <span title={setting.path.join('.')}>{titleOf(setting.path.slice(group ? 1 : 0))}</span>
                <Control setting={setting} content={content} />
              </div>
            ))}
        </Fragment>
      ))}
    </div>
  );
}
