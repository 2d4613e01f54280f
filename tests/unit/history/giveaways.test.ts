import { expect, test } from 'vitest';
import { giveawaysIn, hasPassword } from '@/lib/history/giveaways';

test.each([
  'password: hunter2',
  'DB_PASS="hunter2"',
  'spring.datasource.password = hunter2',
  '{"apiKey":"abc123"}',
  '{"app.json":"{\\"client_secret\\":\\"abc123\\"}"}',
  '--admin-token=abc123',
  'args: ["--password", "hunter2"]',
  'args:\n  - --db-password\n  - hunter2',
  'requirepass hunter2',
  'redis://:hunter2@cache:6379',
  '-----BEGIN RSA PRIVATE KEY-----',
])('%j has a password', (text) => {
  expect(hasPassword(text)).toBe(true);
});

test.each([
  'secret:\n  secretName: keys',
  '{"secret":{"secretName":"keys"}}',
  'secretKeyRef: {name: keys, key: password}',
  'automountServiceAccountToken: false',
  '--password-file=/run/keys/db',
  '--password=$(DB_PASSWORD)',
  'args:\n  - --password\n  - $(DB_PASSWORD)',
  'password: ""',
  "DB_PASSWORD:  <set to the key 'password' in secret 'keys'>",
  'postgres://app:${PASSWORD}@db:5432/app',
  'https://registry.example.test:5000/app@sha256:abc',
  'bypass: cache',
])('%j has none', (text) => {
  expect(hasPassword(text)).toBe(false);
});

test('a Secret’s own password is no second warning', () => {
  expect(giveawaysIn('kind: Secret\nstringData:\n  password: hunter2')).toEqual(['secret']);
});
