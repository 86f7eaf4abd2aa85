import type { SubgraphKit } from '../../platform/graph/kit.ts';
import { withUserErrors } from '../../platform/graph/user-errors.ts';
import { refusal } from '../../platform/problem.ts';
import { type Purged, purge } from '../erasing/purging.ts';
import type { Memory } from '../model.ts';
import { nearDuplicates } from '../review/similarity.ts';
import type { MemoryService } from '../service.ts';
import { viewerOf } from '../store/viewer.ts';
import type { MemoryInput } from '../writing/drafting.ts';
import { type Saved, save } from '../writing/saving.ts';
import { ACTIONS, quarantine, update } from '../writing/updating.ts';
import { payloadType } from './payload.ts';
import { fewIds } from './reading.ts';
import type { MemoryTypes } from './types.ts';

const MOST_HINTED = 100;

const changing = (change: () => Promise<Memory>) =>
  withUserErrors<{ memory: Memory | undefined }>({ memory: undefined }, async () => ({ memory: await change() }));

const inputType = ({ builder }: SubgraphKit, { Kind, Origin, SubjectInput }: MemoryTypes) =>
  builder.inputType('MemoryInput', {
    description: 'Something to remember.',
    fields: (t) => ({
      text: t.string({ required: true, description: 'Kept verbatim, up to 32 KiB.' }),
      kind: t.field({ type: Kind, defaultValue: 'NOTE', description: 'What sort of thing it is.' }),
      namespace: t.string({ description: "A path such as home/network. The default is the key's own, or home." }),
      title: t.string({ description: 'A heading.' }),
      tags: t.stringList({ description: 'Up to 32 labels.' }),
      speaker: t.string({ description: 'Who said it.' }),
      thread: t.string({ description: 'The conversation that it is part of.' }),
      position: t.int({ description: 'Its place in the thread. The default is the end.' }),
      occurredAt: t.field({ type: 'DateTime', description: 'When it happened or was said. The default is now.' }),
      validFrom: t.field({ type: 'DateTime', description: 'When it began to hold. The default is when it occurred.' }),
      validTo: t.field({ type: 'DateTime', description: 'When it stopped holding.' }),
      expiresAt: t.field({ type: 'DateTime', description: 'When to archive it.' }),
      pinned: t.boolean({ description: 'Keep it from fading, and put it in the brief.' }),
      author: t.string({ description: 'Who is saving it.' }),
      origin: t.field({
        type: Origin,
        description: 'The default is USER for an operator, who alone may say so, else AGENT.',
      }),
      sourceRef: t.string({ description: 'Where it is in its source. It identifies an episode or a log.' }),
      name: t.string({
        description: 'A term or a skill\'s name. A term worded as "the big box is the NAS" needs none.',
      }),
      context: t.string({ description: 'What sets this sense of a term apart from others.' }),
      subject: t.string({ description: 'What a fact is about.' }),
      predicate: t.string({ description: 'Which of its properties.' }),
      object: t.string({ description: "That property's value." }),
      singleValued: t.boolean({
        description: 'The property has one value at a time, so a later one supersedes an earlier.',
      }),
      supersedes: t.idList({ description: 'The memories whose place it takes.' }),
      derivedFrom: t.idList({ description: 'The memories that it was drawn from.' }),
      comments: t.idList({ description: 'The memories that it remarks on.' }),
      about: t.field({
        type: [SubjectInput],
        description: 'The entities that it concerns. Those that it names need no link.',
      }),
    }),
  });

function savePayload(kit: SubgraphKit, { MemoryRef }: MemoryTypes, service: () => MemoryService) {
  const ResultRef = kit.builder.objectRef<Saved & { hinted: boolean }>('MemorySaveResult').implement({
    description: 'What became of one input.',
    fields: (t) => ({
      memory: t.expose('memory', { type: MemoryRef, description: 'The memory.' }),
      created: t.exposeBoolean('created', { description: 'False if it was there already.' }),
      superseded: t.expose('superseded', { type: [MemoryRef], description: 'The memories whose place it took.' }),
      similar: t.field({
        type: [MemoryRef],
        description:
          'Up to three near duplicates, one of which it may be meant to supersede. For the first 100 of a batch.',
        resolve: ({ memory, hinted }, _, context) =>
          hinted ? nearDuplicates(service().store, viewerOf(context), memory) : [],
      }),
    }),
  });
  const Payload = payloadType<{ saved: Saved[] }>(kit, 'MemorySavePayload', 'The outcome of a save.');
  kit.builder.objectFields(Payload, (t) => ({
    memories: t.field({
      type: [MemoryRef],
      description: 'The memories, in input order.',
      resolve: ({ saved }) => saved.map(({ memory }) => memory),
    }),
    results: t.field({
      type: [ResultRef],
      description: 'The same, with what became of each.',
      resolve: ({ saved }) => saved.map((each, index) => ({ ...each, hinted: each.created && index < MOST_HINTED })),
    }),
  }));
  return Payload;
}

export function writingFields(kit: SubgraphKit, types: MemoryTypes, service: () => MemoryService): void {
  const { builder } = kit;
  const [Input, SavePayload] = [inputType(kit, types), savePayload(kit, types, service)];
  const Action = kit.enum('MemoryAction', 'A change to one memory.', ACTIONS);
  const UpdatePayload = payloadType<{ memory: Memory | undefined }>(
    kit,
    'MemoryUpdatePayload',
    'The outcome of a change.',
  );
  builder.objectField(UpdatePayload, 'memory', (t) =>
    t.field({
      type: types.MemoryRef,
      nullable: true,
      description: 'The memory as it now is, also after a refusal.',
      resolve: ({ memory }) => memory,
    }),
  );
  const PurgePayload = payloadType<Purged>(kit, 'MemoryPurgePayload', 'The outcome of a purge.');
  builder.objectFields(PurgePayload, (t) => ({
    erased: t.exposeIDList('erased', { description: 'What was erased, with the facts that a model drew from it.' }),
    stillHeldBy: t.exposeStringList('stillHeldBy', {
      description:
        'The paths of the known copies that may still hold the text. Those that were downloaded or moved, or that release 0.1.0 wrote away from DATA_DIR, may be missing.',
    }),
  }));

  function checkSubjects(inputs: MemoryInput[]): MemoryInput[] {
    const unknown = inputs
      .flatMap(({ about }) => about ?? [])
      .find(({ type, id }) => !kit.entityTypes.includes(type) || id.length > 2000);
    if (!unknown) return inputs;
    throw refusal('`about` names no entity.', `Give an id and one of the types ${kit.entityTypes.join(', ')}.`);
  }

  kit.mutations.mutationFields((t) => ({
    memorySave: t.field({
      type: SavePayload,
      description: 'Saves all of them or none. They are on disk and findable when it returns.',
      extensions: { role: 'agent' },
      args: { memories: t.arg({ type: [Input], required: true, description: 'Up to 10,000.' }) },
      resolve: (_, { memories }, context) =>
        withUserErrors({ saved: [] }, async () => ({
          saved: await save(service().store, viewerOf(context), checkSubjects(memories)),
        })),
    }),
    memoryUpdate: t.field({
      type: UpdatePayload,
      description: 'Changes one memory, and adds a version to its history.',
      extensions: { role: 'agent' },
      args: {
        id: t.arg.id({ required: true, description: 'The memory.' }),
        action: t.arg({ type: Action, required: true, description: 'What to do.' }),
        version: t.arg.int({
          description: 'The version that was read. The change is refused if there is a newer one.',
        }),
        text: t.arg.string({ description: 'For EDIT and APPEND.' }),
        title: t.arg.string({ description: 'For EDIT. An empty one removes it.' }),
        tags: t.arg.stringList({ description: 'For EDIT: all of its tags.' }),
        namespace: t.arg.string({ description: 'For MOVE.' }),
        rival: t.arg.id({
          description: 'For CHALLENGE: the memory that contradicts it. For REPLACE: the one whose place it takes.',
        }),
        toVersion: t.arg.int({ description: 'For REVERT.' }),
        reason: t.arg.string({ description: 'Why, for its history.' }),
        author: t.arg.string({ description: 'Who is changing it.' }),
      },
      async resolve(_, asked, context) {
        const [{ store }, viewer] = [service(), viewerOf(context)];
        const { memory, userErrors } = await changing(() => update(store, viewer, asked));
        return { memory: memory ?? store.find(viewer, asked.id), userErrors };
      },
    }),
    memoryOpen: t.field({
      type: [types.MemoryRef],
      description: 'Notes that these memories were read in full, which makes them fade more slowly.',
      extensions: { role: 'agent' },
      args: { ids: t.arg.idList({ required: true, description: 'Up to 20 ids. Unknown ones are left out.' }) },
      resolve(_, { ids }, context) {
        const { store } = service();
        return store.atomically(() =>
          fewIds(ids)
            .flatMap((id) => store.find(viewerOf(context), id) ?? [])
            .map((memory) => store.use(memory)),
        );
      },
    }),
    memoryQuarantine: t.field({
      type: UpdatePayload,
      description: 'Withholds a memory from everyone but operators.',
      args: {
        id: t.arg.id({ required: true, description: 'The memory.' }),
        reason: t.arg.string({ description: 'Why, for its history.' }),
      },
      resolve: (_, { id, reason }, context) =>
        changing(() => service().store.atomically(() => quarantine(service().store, viewerOf(context), id, reason))),
    }),
    memoryPurge: t.field({
      type: PurgePayload,
      description:
        'Erases memories for good, with their versions, words and vectors, also from snapshots, mirrors and logged questions.',
      args: { ids: t.arg.idList({ required: true, description: 'The memories, in any state.' }) },
      resolve: (_, { ids }, context) =>
        withUserErrors<Purged>({ erased: [], stillHeldBy: [] }, () => purge(service(), viewerOf(context), ids)),
    }),
  }));
}
