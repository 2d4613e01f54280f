// Tells by its look whether text may hold something private. Every pattern is bounded, since the text is a user's.

/** A Secret, an env value, or a password anywhere else. */
export type Giveaway = 'secret' | 'env' | 'password';

const SECRET = /\bkind\W{1,8}Secret\b|\bcreate\s+secret\b|\bstringData\b|\bsecrets?\b.{0,200}\bdata\b/;
const ENV = /\benv\\?["']?\s*:|\/env\b|\bset\s+env\b|--env\b|\bEnvironment:(?!\s*<none>)/;

/** The end of a name, so that `DB_PASSWORD` counts and `secretName` or `--password-file` does not. */
const NAME = String.raw`(?:password|passwd|passphrase|pwd|(?<![a-z])pass|requirepass|secret|token|credentials?|(?:api|access|secret|private)[-_.]?key)`;
/** The start of a value that is not a switch, a path, a variable, a placeholder or a structure. */
const VALUE = String.raw`(?!(?:true|false|null)\b)[^\s"'\\,$/<{[-]`;
const QUOTE = String.raw`(?:\\?["'])?`;

const PASSWORD = new RegExp(
  [
    // password: x, PASSWORD=x, "password":"x"
    String.raw`${NAME}${QUOTE}[ \t]{0,8}[:=][ \t]{0,8}${QUOTE}${VALUE}`,
    // --password x, also as two items of a list
    String.raw`(?:--[\w.-]{0,40}${NAME}|requirepass)[\s"'\\,][\s"'\\,-]{0,40}${VALUE}`,
    // postgres://user:x@host
    String.raw`://[^\s/:@]{0,100}:(?!\$)[^\s/@]{1,200}@`,
    'PRIVATE KEY-----',
  ].join('|'),
  'i',
);

export function hasPassword(text: string): boolean {
  return PASSWORD.test(text);
}

/** A Secret is expected to hold passwords, so text that has one earns no second warning. */
export function giveawaysIn(text: string): Giveaway[] {
  const found: Giveaway[] = [];
  if (SECRET.test(text)) found.push('secret');
  else if (hasPassword(text)) found.push('password');
  if (ENV.test(text)) found.push('env');
  return found;
}
