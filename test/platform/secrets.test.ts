import { expect, it } from 'vitest';
import { secretIn } from '../../src/platform/text/secrets.ts';

// Joined here, so that no scanner takes this file for a leak.
const token = ['ghp', 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8'].join('_');

it.each([
  'postgres://admin:S3cretPw@db:5432 connection refused',
  'redis://:swordfish@cache fails',
  `error 401 with token ${token}`,
  'sonarr rejects 9f86d081884c7d659a2feaa0c55ad015',
  'curl -u admin:swordfish gives 403',
  'Authorization: Basic YWRtaW46c3dvcmRmaXNo',
  'DB_PASSWORD=swordfish is not picked up',
  'https://example.org/feed?key=abcdef returns 500',
  '{"password": "tr0ub4dor"} rejected',
  'the wifi password is sunshine',
  'my password for the bank is Tulip!garden why does it fail',
  'my passphrase is "correct horse battery staple"',
  'login fails with password hunter22',
  'bad passphrase, though I entered otter-maple-drum',
  'app password abcd efgh ijkl mnop is refused',
  'is Tr0ub4dor a strong password',
  'alarm code 4821 not accepted',
  'the pin for my card is 0420',
  'pass\u200bword:\n ｈｕｎｔｅｒ２',
])('finds a credential in %j', (text) => expect(secretIn(text)).toBe('a credential'));

it.each([
  'sort code 20-45-11 account 43218765',
  'which bank is account number 43218765',
  'is 4111111111111111 valid',
  'declined 4000 1234 5678 9011 why',
  'amex 3782 822463 10005',
  'check GB29 NWBK 6016 1331 9268 19',
  'DE89370400440532013000',
  'who has 078-05-1120',
  'claim on policy no. HX-2291843',
])('finds an account number in %j', (text) => expect(secretIn(text)).toBe('an account or card number'));

it.each([
  'what is on 100.101.102.103',
  'http://192.168.1.20:8096/web is blank',
  'ping 10.0.0.7.',
  'no route to 172.20.1.1',
  'nas.tail1234.ts.net login page',
  'cannot reach printer.lan.',
  'https://vault.home.arpa/admin',
  'who is fd7a:115c:a1e0::53',
  'connect to [2a02:8010:61d4:0:1c2b:3aff:fe4d:5e6f]:443',
  'inet6:fe80::1%eth0: unreachable',
  'which device is 3c:22:fb:10:9a:01',
])('finds an address in %j', (text) => expect(secretIn(text)).toBe('an address of the home network'));

it.each([
  'best password manager 2026',
  'what to do when a password is compromised',
  'the password is written on the router',
  'password authentication failed for user postgres',
  'store a password argon2id or bcrypt',
  'Unexpected token: punc',
  'PASSWORD=$DB_PASSWORD in compose',
  'error code 1603 on install',
  'gpio pin 17 voltage',
  'isbn 9780306406157',
  'tax 2025-26 allowance',
  'windows 10.0.19045.3803 update',
  'is 8.8.8.8 faster than 1.1.1.1',
  '100.200.1.1 and 172.32.0.1',
  'listen on 127.0.0.1 or ::1',
  'std::vector and Face::add at 12:30:45',
  'what is .env.local for',
  'settings.local.json or host.docker.internal',
  'https://example.org/how-to-install-ubuntu-22-04-lts',
  'pneumonoultramicroscopicsilicovolcanoconiosis',
])('finds nothing in %j', (text) => expect(secretIn(text)).toBeUndefined());
