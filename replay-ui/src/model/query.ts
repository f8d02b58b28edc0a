import { useEffect, useState } from 'react';
import { createStore, type StoreApi, useStore } from 'zustand';
import { call, type Input, messageOf, type Output } from './api.ts';
import { useServerStatus } from './server-status.ts';
import type { Api } from './types.ts';

export interface Answer<Data> {
  data?: Data;
  error?: string;
  loading: boolean;
}

interface QueryOptions {
  /** The last answer stays on show while a new one about the same subject is awaited. */
  subject?: string;
  /** A change asks again, with the same input. */
  version?: unknown;
}

/** `show` puts a part of the answer on show while the rest is awaited. */
type Load<Given, Data> = (input: Given, signal: AbortSignal, show: (sofar: Data) => void) => Promise<Data>;

/**
 * The answer to the latest question. `abort` drops a question that is overtaken. `finish` lets it end, shows it, and
 * then skips to the newest, which is what keeps scrubbing and dragging fluid.
 */
export class Query<Given, Data> {
  readonly store: StoreApi<Answer<Data>> = createStore<Answer<Data>>(() => ({ loading: false }));
  readonly #load: Load<Given, Data>;
  readonly #overtaken: 'abort' | 'finish';
  #asked: { key: string; subject: string; input: Given | null } = { key: '', subject: '', input: null };
  #running: AbortController | null = null;
  #reconnections = 0;

  constructor(load: Load<Given, Data>, overtaken: 'abort' | 'finish' = 'abort') {
    this.#load = load;
    this.#overtaken = overtaken;
  }

  get data(): Data | undefined {
    return this.store.getState().data;
  }

  ask(input: Given | null, { subject = JSON.stringify(input), version }: QueryOptions = {}): void {
    const { reconnections } = useServerStatus.getState();
    const key = JSON.stringify([input, version]);
    const retry = reconnections !== this.#reconnections && this.store.getState().error !== undefined;
    this.#reconnections = reconnections;
    if (key === this.#asked.key && !retry) return;
    const same = input !== null && subject === this.#asked.subject;
    this.#asked = { key, subject, input };
    if (!same || this.#overtaken === 'abort') {
      this.#running?.abort();
      this.#running = null;
    }
    if (!this.#running && input !== null) void this.#run(input);
    this.store.setState({ data: same ? this.data : undefined, loading: input !== null }, true);
  }

  async #run(input: Given): Promise<void> {
    const running = new AbortController();
    const asked = this.#asked;
    this.#running = running;
    const show = (data: Data): unknown => running.signal.aborted || this.store.setState({ data });
    const answer = await this.#load(input, running.signal, show).then(
      (data) => ({ data }),
      (error) => ({ error: messageOf(error) }),
    );
    if (running.signal.aborted) return;
    this.#running = null;
    const next = this.#asked === asked ? null : this.#asked.input;
    if (next !== null) void this.#run(next);
    this.store.setState({ ...answer, loading: next !== null }, true);
  }
}

export function queryOf<Name extends keyof Api>(
  name: Name,
  overtaken?: 'abort' | 'finish',
): Query<Input<Name>, Output<Name>> {
  return new Query((input, signal) => call(name, input, signal), overtaken);
}

export function useAnswer<Data>(query: Pick<Query<never, Data>, 'store'>): Answer<Data> {
  return useStore(query.store);
}

/** A query that lives as long as its component. */
export function useCall<Name extends keyof Api>(
  name: Name,
  input: Input<Name> | null,
  asking?: QueryOptions,
): Answer<Output<Name>> {
  const [query] = useState(() => queryOf(name));
  useServerStatus((status) => status.reconnections);
  useEffect(() => query.ask(input, asking));
  useEffect(() => () => query.ask(null), [query]);
  return useAnswer(query);
}

/** For work that a person starts: its answer, and the function that starts it. An error goes when what it is `about` changes. */
export function useAction<Data>(about?: unknown): [Answer<Data>, (work: () => Promise<Data>) => Promise<void>] {
  const [answer, setAnswer] = useState<Answer<Data>>({ loading: false });
  const key = JSON.stringify(about);
  useEffect(() => setAnswer((last) => (last.error ? { loading: false } : last)), [key]);
  const start = (work: () => Promise<Data>): Promise<void> => {
    setAnswer({ loading: true });
    return work().then(
      (data) => setAnswer({ data, loading: false }),
      (error) => setAnswer({ error: messageOf(error), loading: false }),
    );
  };
  return [answer, start];
}
