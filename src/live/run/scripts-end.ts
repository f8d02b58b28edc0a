import type { ScriptProgress } from '../../core/bot.ts';
import { stillWaiting } from '../../gate/play/verdict.ts';

/** What the operator is told of a script when its run has ended, and why that run has failed, if it has. */
export function scriptsEnd(progress: ScriptProgress): { notes: string[]; failure: string | null } {
  const { tasks, end } = progress;
  const isWaiting = !end && (tasks.length === 0 || tasks.some(({ phase }) => phase === 'running'));
  const counts = tasks.map(
    ({ name, done, failed }) => `${name} ${done} done${failed > 0 ? ` and ${failed} failed` : ''}`,
  );
  const setAside = tasks.filter(({ isSetAside }) => isSetAside).map(({ name }) => name);
  return {
    notes: [
      ...(isWaiting ? [`The run ended, and ${stillWaiting(progress)}.`] : []),
      ...(tasks.length > 0 ? [`Tasks: ${counts.join(', ')}.`] : []),
      ...tasks.flatMap(({ name, reason }) => (reason ? `The last try of ${name} did not end well: ${reason}.` : [])),
    ],
    failure: setAside.length > 0 ? `${setAside.join(' and ')} had been set aside for failing` : null,
  };
}
