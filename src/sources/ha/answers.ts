import { hasPhrase } from '../../platform/text/words.ts';
import { type Connection, nothingFound, type Term } from '../contract.ts';
import type { HomeAssistant } from './client.ts';
import { type HomeEntity, stateInWords } from './model.ts';
import { houseVocabulary } from './vocabulary.ts';

const NO_TERMS: Term[] = [];

export function houseAnswers(client: HomeAssistant): Connection<HomeEntity[]> {
  return {
    async probe(signal) {
      const { entities, version } = await client.home(signal);
      return { entities: entities.size, version };
    },
    vocabulary: () => client.known()?.derived(houseVocabulary) ?? NO_TERMS,

    async ask({ text, signal }) {
      const home = await client.home(signal);
      const isNamed = ({ name, aliases }: { name: string; aliases: string[] }) =>
        [name, ...aliases].some((each) => hasPhrase(text, each));
      const rooms = home.rooms.filter(isNamed).map(({ id }) => id);
      const all = [...home.entities.values()];
      const ofKind = all.filter(({ domain, deviceClass }) => hasPhrase(text, deviceClass ?? domain));
      const inRooms = (entities: HomeEntity[]) =>
        entities.filter(({ roomId, background }) => !background && rooms.includes(roomId ?? ''));
      const candidates = [all.filter(isNamed), rooms.length > 0 ? inRooms(ofKind.length > 0 ? ofKind : all) : ofKind];
      return { value: candidates.find((entities) => entities.length > 0) ?? [] };
    },

    tell(entities) {
      if (entities.length === 0) return nothingFound('No matching entities found in Home Assistant for that query.');
      const lines = entities.map((entity) => `${entity.name}: ${stateInWords(entity)}`);
      return {
        text: lines.join('\n'),
        speech: `${lines.slice(0, 3).join('; ')}${lines.length > 3 ? `; and ${lines.length - 3} more` : ''}.`,
        results: entities.map((entity) => ({
          title: entity.name,
          snippet: stateInWords(entity),
          url: client.linkTo(entity.id),
          subject: { type: 'HomeEntity', id: entity.id },
        })),
      };
    },
  };
}
