import { type Setting, type SettingGroup, setting, type Values } from '../../platform/config/setting.ts';
import type { ModuleContext } from '../../platform/module.ts';
import type { BackendOptions } from '../../platform/network/backend.ts';
import { cacheSetting } from '../cache-setting.ts';
import type { Connection, Found, Question } from '../contract.ts';
import { defineSource, type SourceCode, type SourceDescriptor } from '../define-source.ts';
import { tidied, type When } from './collection-question.ts';

const STATES = 'up|down|running|working|online|offline|reachable|responding|alive|ok|okay';

/** How a collection answers. Probing, caching and forgetting are the same for all. */
export interface Answers<Value>
  extends Pick<Connection<Value>, 'tell' | 'observer' | 'judge' | 'claim' | 'fit' | 'shoppingList'> {
  find(text: string, when: When, signal: AbortSignal, question: Question): Promise<Found<Value>>;
}

/** What a collection's `connect` is given: its own options, and where its service is. */
export type WithAddress<Options> = Options & { address: BackendOptions };

interface Collection<Group extends SettingGroup, Options, Client, Value>
  extends Omit<SourceDescriptor<Group, Options, Client, Value>, 'private' | 'check' | 'load'> {
  /** What NAME_URL is the address of, if the label does not say enough. */
  service?: string;
  /** The default of CACHE_TTL_NAME_SECONDS. Without it, nothing is cached. */
  cacheSeconds?: number;
  load(): Promise<SourceCode<NoInfer<Values<Group>>, WithAddress<Options>, Client, Answers<Value>>>;
}

/** A private source on one HTTP service. It gains the settings NAME_URL, without which it is off, and NAME_PUBLIC_URL. */
export function defineCollection<
  Group extends SettingGroup,
  Options extends object,
  Client extends Pick<Connection, 'probe' | 'forget'>,
  Value,
>(collection: Collection<Group, Options, Client, Value>) {
  const { service, cacheSeconds, settings, options, load, ...descriptor } = collection;
  const { name, label } = descriptor;
  const prefix = name.toUpperCase();
  const [urlSetting, publicSetting, ttlSetting] = [
    `${prefix}_URL`,
    `${prefix}_PUBLIC_URL`,
    `CACHE_TTL_${prefix}_SECONDS`,
  ];
  const asksStatus = new RegExp(`^(?:is )?(?:my |our |the )?${label}(?: server)? (?:is |still )*(?:${STATES})\\b`, 'i');
  const isUp = `${label} is up: it answered just now.`;
  function connectionOf(
    { find, tell, ...rest }: Answers<Value>,
    client: Client,
    context: ModuleContext<Values<Group>>,
  ): Connection<Value | 'up'> {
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
  }
  return defineSource<Group, WithAddress<Options>, Client, Value | 'up'>({
    ...descriptor,
    private: true,
    settings: {
      [urlSetting]: setting.url(`The address of ${service ?? label}.`),
      [publicSetting]: setting.url(`The address of ${label} in links, if people do not reach it at ${urlSetting}.`),
      ...settings,
      ...(cacheSeconds && { [ttlSetting]: cacheSetting(cacheSeconds) }),
    },
    options(context) {
      const { [urlSetting]: url, [publicSetting]: publicUrl } = context.settings as Record<string, string | undefined>;
      if (!url) return undefined;
      const own = options(context);
      return own && { ...own, address: { label, urlSetting, url, publicUrl } };
    },
    async load() {
      const { connect, answer } = await load();
      return { connect, answer: (client, context) => connectionOf(answer(client, context), client, context) };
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
