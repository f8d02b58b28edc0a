import type { ReactElement, ReactNode } from 'react';
import { useKept } from '../model/kept.ts';
import type { Answer } from '../model/query.ts';
import { useCall } from '../model/query.ts';
import type { Session } from '../model/types.ts';

/** A session, with its lists cut short until the user asks for the rest. */
export function useSession(session: string | undefined, version: unknown): Answer<Session> {
  const [whole] = useKept(`whole ${session}`, false);
  return useCall('session', session ? { session, whole } : null, { subject: session, version });
}

export function ShowAll({ session, children }: { session: Session; children: ReactNode }): ReactElement | null {
  const [whole, setWhole] = useKept(`whole ${session.path}`, false);
  return whole ? null : (
    <button type="button" onClick={() => setWhole(true)}>
      {children}
    </button>
  );
}
