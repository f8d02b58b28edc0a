import { type Command, Option } from 'commander';
import { InputError } from '../../core/errors.ts';
import type { Issuer, Licence } from '../../host/licence/index.ts';
import type { Profile } from '../../host/profile.ts';
import { examples, integerBetween, JSON_FLAG } from '../options.ts';
import { note, printJson, warn } from '../output.ts';

const DAY_MS = 86_400_000;
const ISSUER_KEY_FILE = 'issuer.pem';

type Flags<Given> = Given & { json?: boolean };

const workflow = (): Promise<typeof import('../../host/licence/index.ts')> => import('../../host/licence/index.ts');
const openProfile = async (dir: string): Promise<Profile> => (await import('../../host/load-bot.ts')).loadProfile(dir);

function describe({ id, holder, product, expires }: Licence): string {
  return `${id}, held by ${holder}${product ? ` for ${product}` : ''}, ${expires ? `good through ${expires}` : 'with no expiry'}`;
}

async function keygen({ out, json }: Flags<{ out: string }>): Promise<void> {
  const publicKey = (await workflow()).createIssuerKey(out);
  note(`Wrote ${out}. Keep it secret, and out of the profile. Add this to profile.json:`);
  note(`  "license": { "publicKey": "${publicKey}" }`);
  if (json) printJson({ publicKey, privateKeyFile: out });
  else console.log(publicKey);
}

async function issue(
  flags: Flags<{ key: string; holder: string; product?: string; expires?: string; days?: number }>,
): Promise<void> {
  const { dayOf, issueKey } = await workflow();
  const expires = flags.days === undefined ? flags.expires : dayOf(new Date(Date.now() + flags.days * DAY_MS));
  const { key, licence } = issueKey(flags.key, { ...flags, expires });
  note(`Issued ${describe(licence)}.`);
  if (expires && expires < licence.issued) warn('That day has passed, so the key has already expired.');
  if (flags.json) printJson({ key, ...licence });
  else console.log(key);
}

async function verify(given: string | undefined, flags: Flags<Partial<Issuer> & { profile?: string }>): Promise<void> {
  const { activatedKey, checkKey, issuerOf, keyFrom } = await workflow();
  const { json, profile: dir, ...overrides } = flags;
  const profile = dir === undefined ? null : await openProfile(dir);
  const { publicKey, ...terms } = { ...(profile && issuerOf(profile)), ...overrides };
  const key = given === undefined ? profile && activatedKey(profile) : keyFrom(given);
  if (publicKey === undefined || key === null) {
    throw new InputError(
      'bot license verify',
      'a key and its issuer are needed',
      'Give KEY with --public-key, or --profile DIR.',
    );
  }
  const check = checkKey(key, { publicKey, ...terms });
  if (json) printJson(check);
  else if (check.valid) console.log(`Valid: ${describe(check.licence)}.`);
  else console.log(`Not valid: ${check.reason}.${check.licence ? ` It is ${describe(check.licence)}.` : ''}`);
  process.exitCode = check.valid ? 0 : 1;
}

async function activate(given: string, flags: { profile: string }): Promise<void> {
  const licences = await workflow();
  console.log(`Activated ${describe(licences.activate(await openProfile(flags.profile), licences.keyFrom(given)))}.`);
}

async function revoke(ids: string[], { key, list }: { key: string; list: string }): Promise<void> {
  const revoked = (await workflow()).revokeKeys(key, list, ids);
  console.log(`Signed ${list}. Keys revoked: ${revoked.length}. It takes effect wherever this file is delivered.`);
}

export function addLicenseCommand(program: Command): void {
  const license = program
    .command('license')
    .alias('licence')
    .description('issue and check offline licence keys, for a profile that you distribute')
    .addHelpText('after', examples('bot license keygen', 'bot license issue --holder "Ada Byron" --days 365'));
  license
    .command('keygen')
    .description("make an issuer's key pair, and print the public key")
    .option('--out <file>', 'where to write the private key', ISSUER_KEY_FILE)
    .option(...JSON_FLAG)
    .addHelpText('after', examples('bot license keygen --out ../secrets/issuer.pem'))
    .action(keygen);
  license
    .command('issue')
    .description('sign and print a licence key')
    .requiredOption('--holder <name>', 'who it is for')
    .option('--key <file>', "the issuer's private key", ISSUER_KEY_FILE)
    .option('--expires <date>', 'its last day, as YYYY-MM-DD in UTC (default: never)')
    .addOption(
      new Option('--days <n>', 'its last day, counted from today')
        .argParser(integerBetween(0, 36_500))
        .conflicts('expires'),
    )
    .option('--product <name>', 'what it is for, if the profile names a product')
    .option(...JSON_FLAG)
    .addHelpText('after', examples('bot license issue --holder "Ada Byron" --days 365'))
    .action(issue);
  license
    .command('verify')
    .description('check a key, and exit 1 if it is not valid')
    .argument('[key]', "the key or a file that holds it (default: the profile's activated key)")
    .option('--profile <dir>', 'the profile that names the issuer')
    .option('--public-key <key>', "the issuer's public key")
    .option('--product <name>', 'the product that the key must be for')
    .option('--revocations <file>', 'a signed revocation list')
    .option(...JSON_FLAG)
    .addHelpText('after', examples('bot license verify ada.key --profile my-game'))
    .action(verify);
  license
    .command('activate')
    .description('check a key and keep it in the profile, so that --act is allowed')
    .argument('<key>', 'the key or a file that holds it')
    .requiredOption('--profile <dir>', 'the profile that it is for')
    .addHelpText('after', examples('bot license activate ada.key --profile my-game'))
    .action(activate);
  license
    .command('revoke')
    .description('add keys to a signed revocation list; with no id, start an empty one')
    .argument('[ids...]', 'ids, as issue and verify print them')
    .requiredOption('--list <file>', 'the list to add to')
    .option('--key <file>', "the issuer's private key", ISSUER_KEY_FILE)
    .addHelpText('after', examples('bot license revoke 3f9c2a7be01d4c58 --list my-game/revoked.txt'))
    .action(revoke);
}
