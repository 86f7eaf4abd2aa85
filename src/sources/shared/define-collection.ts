import { type Setting, type SettingGroup, setting, type Values } from '../../platform/config/setting.ts';
import type { ModuleContext } from '../../platform/module.ts';
import type { BackendOptions } from '../../platform/network/backend.ts';
import { cacheSetting } from '../cache-setting.ts';
import type { Connection, Found, Question } from '../contract.ts';
import { defineSource, type SourceDescriptor } from '../define-source.ts';
import { tidied, type When } from './collection-question.ts';

const STATES = 'up|down|running|working|online|offline|reachable|responding|alive|ok|okay';

/** How a collection answers. Probing, caching and forgetting are the same for all. */
export interface Answers<Value>
  extends Pick<Connection<Value>, 'tell' | 'observer' | 'judge' | 'claim' | 'fit' | 'shoppingList'> {
  find(text: string, when: When, signal: AbortSignal, question: Question): Promise<Found<Value>>;
}

interface Collection<Group extends SettingGroup, Client, Value>
  extends Omit<SourceDescriptor<Group, Client, Value>, 'private' | 'check' | 'connect' | 'answer'> {
  /** What NAME_URL is the address of, if the label does not say enough. */
  service?: string;
  /** The default of CACHE_TTL_NAME_SECONDS. Without it, nothing is cached. */
  cacheSeconds?: number;
  /** Called only once NAME_URL is set. */
  connect(address: BackendOptions, context: ModuleContext<Values<Group>>): Client | undefined;
  answer(client: Client, context: ModuleContext<Values<Group>>): Answers<Value>;
}

/** A private source on one HTTP service, with the settings NAME_URL and NAME_PUBLIC_URL before its own. */
export function defineCollection<
  Group extends SettingGroup,
  Client extends Pick<Connection, 'probe' | 'forget'>,
  Value,
>(collection: Collection<Group, Client, Value>) {
  const { service, cacheSeconds, settings, connect, answer, ...descriptor } = collection;
  const { name, label } = descriptor;
  const prefix = name.toUpperCase();
  const [urlSetting, publicSetting, ttlSetting] = [
    `${prefix}_URL`,
    `${prefix}_PUBLIC_URL`,
    `CACHE_TTL_${prefix}_SECONDS`,
  ];
  const asksStatus = new RegExp(`^(?:is )?(?:my |our |the )?${label}(?: server)? (?:is |still )*(?:${STATES})\\b`, 'i');
  const isUp = `${label} is up: it answered just now.`;
  return defineSource<Group, Client, Value | 'up'>({
    ...descriptor,
    private: true,
    settings: {
      [urlSetting]: setting.url(`The address of ${service ?? label}.`),
      [publicSetting]: setting.url(`The address of ${label} in links, if people do not reach it at ${urlSetting}.`),
      ...settings,
      ...(cacheSeconds && { [ttlSetting]: cacheSetting(cacheSeconds) }),
    },
    connect(context) {
      const { [urlSetting]: url, [publicSetting]: publicUrl } = context.settings as Record<string, string | undefined>;
      return url ? connect({ label, urlSetting, url, publicUrl }, context) : undefined;
    },
    answer(client, context) {
      const { find, tell, ...rest } = answer(client, context);
      return {
        ...rest,
        cacheSeconds: (context.settings as Record<string, number | undefined>)[ttlSetting],
        probe: (signal) => client.probe(signal),
        forget: () => client.forget?.(),
        async ask(question) {
          const { text, now, signal } = question;
          if (!asksStatus.test(tidied(text))) return find(text, { now, zone: context.locale.zone }, signal, question);
          // "Is Paperless up" can reach Paperless when no monitor has that name. It must not be searched for "up".
          await client.probe(signal);
          return { value: 'up', validUntil: now };
        },
        tell: (value, now) => (value === 'up' ? { text: isUp, speech: isUp, results: [] } : tell(value, now)),
      };
    },
  });
}

/** A secret that travels in a header, where a space or a quote from a careless paste would break the request. */
export const tokenSetting = (about: string): Setting<string | undefined> => ({
  ...setting.secret(about),
  parse(text) {
    if (/^[!#-~]+$/.test(text)) return text;
    throw new Error('the key alone, with no spaces or quotes');
  },
});
