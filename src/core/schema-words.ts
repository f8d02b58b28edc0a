/** As much of a schema's issue as is put in words. */
interface SchemaIssue {
  code?: string;
  expected?: string;
  origin?: string;
  format?: string;
  minimum?: number | bigint;
  maximum?: number | bigint;
  inclusive?: boolean;
  exact?: boolean;
  divisor?: number;
  values?: readonly unknown[];
  options?: readonly unknown[];
  keys?: readonly string[];
  issues?: readonly { message: string }[];
  errors?: readonly (readonly (SchemaIssue & { path: readonly unknown[] })[])[];
  prefix?: string;
  suffix?: string;
  includes?: string;
}

const GROUP = 'a group of keys in { }';
const LIST = 'a list in [ ]';
const TYPES: Record<string, string> = {
  number: 'a number',
  int: 'a whole number',
  string: 'text in quotes',
  boolean: 'true or false',
  null: 'null',
  object: GROUP,
  record: GROUP,
  array: LIST,
  tuple: LIST,
};
const FORMATS: Record<string, string> = {
  url: 'a web address',
  email: 'an email address',
  date: 'a date, such as 2030-12-31',
  datetime: 'a date and time, such as 2030-12-31T23:59:00Z',
};

const either = (choices: readonly string[]): string =>
  [choices.slice(0, -1).join(', '), choices.at(-1)].filter(Boolean).join(' or ');
const quoted = (value: unknown): string => (typeof value === 'string' ? JSON.stringify(value) : String(value));

/** What would have done, for an issue with a value's type or its choice. */
function wanted({ code, expected = '', values = [], options = [], errors = [] }: SchemaIssue): string[] {
  if (code === 'invalid_type') return TYPES[expected] ? [TYPES[expected]] : [];
  const inner = errors.flat().flatMap((issue) => (issue.path.length === 0 ? wanted(issue) : []));
  return [...new Set([...[...values, ...options].map(quoted), ...inner])];
}

function describeLimit({ code, origin, minimum, maximum, inclusive = true, exact }: SchemaIssue): string {
  const [isLow, limit] = code === 'too_small' ? [true, Number(minimum)] : [false, Number(maximum)];
  const unit = origin === 'string' ? 'character' : origin === 'array' ? 'item' : null;
  if (!unit)
    return `It must be ${inclusive ? `${limit} or ${isLow ? 'more' : 'less'}` : `${isLow ? 'more' : 'less'} than ${limit}`}.`;
  if (isLow && limit === 1 && !exact) return 'It cannot be empty.';
  return `It must have ${exact ? 'exactly' : isLow ? 'at least' : 'at most'} ${limit} ${unit}${limit === 1 ? '' : 's'}.`;
}

function describeFormat({ format = '', prefix, suffix, includes }: SchemaIssue): string {
  if (prefix !== undefined) return `It must start with ${quoted(prefix)}.`;
  if (suffix !== undefined) return `It must end with ${quoted(suffix)}.`;
  if (includes !== undefined) return `It must contain ${quoted(includes)}.`;
  return FORMATS[format] ? `It must be ${FORMATS[format]}.` : 'It is not written in the form that is needed.';
}

function describeIssue(given: object): string {
  const issue: SchemaIssue = given;
  switch (issue.code) {
    case 'too_small':
    case 'too_big':
      return describeLimit(issue);
    case 'invalid_format':
      return describeFormat(issue);
    case 'not_multiple_of':
      return `It must be a multiple of ${issue.divisor}.`;
    case 'unrecognized_keys':
      return `It takes no ${either((issue.keys ?? []).map(quoted))}.`;
    case 'invalid_key':
      return `That name cannot be used. ${issue.issues?.[0]?.message ?? ''}`.trim();
    default:
      return wanted(issue).length > 0 ? `It must be ${either(wanted(issue))}.` : 'It cannot have this value.';
  }
}

/** For `safeParse`, wherever a user will read an issue. A schema's own message still comes first. */
export const PLAIN_ISSUES: { error: (issue: object) => string } = { error: describeIssue };
