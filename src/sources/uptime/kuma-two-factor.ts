import { createHmac } from 'node:crypto';
import { SECOND } from '../../platform/clock.ts';

const BASE32 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567';
export const CODE_LASTS_MS = 30 * SECOND;

/** The secret as an authenticator app shows it, or the whole otpauth:// address that Uptime Kuma shows. */
export function parseTwoFactorSecret(text: string): string {
  const secret = (/[?&]secret=([^&]*)/.exec(text)?.[1] ?? text).replace(/[\s=]/g, '').toUpperCase();
  if (/^[A-Z2-7]{16,}$/.test(secret)) return secret;
  throw new Error('the otpauth:// address or the long secret in it, and not a six-digit code');
}

/** The six digits that an authenticator app shows at that time (RFC 6238). */
export function twoFactorCode(secret: string, at: number): string {
  const bits = [...secret].map((letter) => BASE32.indexOf(letter).toString(2).padStart(5, '0')).join('');
  const key = Buffer.from((bits.match(/.{8}/g) ?? []).map((byte) => Number.parseInt(byte, 2)));
  const step = Buffer.alloc(8);
  step.writeBigUInt64BE(BigInt(Math.floor(at / CODE_LASTS_MS)));
  const digest = createHmac('sha1', key).update(step).digest();
  const number = digest.readUInt32BE(digest.readUInt8(19) & 0xf) & 0x7fffffff;
  return String(number % 1_000_000).padStart(6, '0');
}
