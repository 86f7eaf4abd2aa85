import type { BackendOptions } from '../../platform/backend.ts';
import { type Setting, setting } from '../../platform/config/setting.ts';

type AddressName<Prefix extends string> = `${Prefix}_URL` | `${Prefix}_PUBLIC_URL`;

/** A service's two addresses: the one that we call, and the one that links lead to. */
export function serviceAddress<Prefix extends string>(prefix: Prefix, label: string, about = label) {
  const urlSetting = `${prefix}_URL` as const;
  const publicSetting = `${prefix}_PUBLIC_URL` as const;
  return {
    settings: {
      [urlSetting]: setting.url(`The address of ${about}.`),
      [publicSetting]: setting.url(`The address of ${label} in links, if people do not reach it at ${urlSetting}.`),
    } as Record<AddressName<Prefix>, Setting<string | undefined>>,

    /** Absent while no address is set. */
    read(settings: Record<AddressName<Prefix>, string | undefined>): BackendOptions | undefined {
      const url = settings[urlSetting];
      return url ? { label, urlSetting, url, publicUrl: settings[publicSetting] } : undefined;
    },
  };
}

/** A secret that travels in a header, where a space or a quote from a careless paste would break the request. */
export const tokenSetting = (about: string): Setting<string | undefined> => ({
  ...setting.secret(about),
  parse(text) {
    if (/^[!#-~]+$/.test(text)) return text;
    throw new Error('the key alone, with no spaces or quotes');
  },
});
