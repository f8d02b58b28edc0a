const LONGEST_SEGMENT = 19;
/** As in `play`, `Table`, `v2`, `game2048` or `EN`. */
const WORD = /^(?:[A-Z]?[a-z]+|[A-Z]{1,4})?\d{0,4}$/;

function looksLikeWords(segment: string): boolean {
  return segment.length <= LONGEST_SEGMENT && segment.split(/[-_.]/).every((piece) => WORD.test(piece));
}

/** Tokens travel in a URL's query, fragment, login and path, so only its host and the words of its path are kept. */
export function urlWithoutSecrets(url: string): string | undefined {
  if (!URL.canParse(url)) return undefined;
  const { protocol, host, pathname } = new URL(url);
  const segments = pathname.replace(/;.*/, '').split('/');
  const path = segments.map((segment) => (looksLikeWords(segment) ? segment : '')).join('/');
  return host ? `${protocol}//${host}${path}` : undefined;
}

/** The same for every address in a text. */
export function withoutUrlSecrets(text: string): string {
  return text.replace(/\b(?:https?|wss?|file):\/\/[^\s"]+/gi, (url) => urlWithoutSecrets(url) ?? 'an address');
}
