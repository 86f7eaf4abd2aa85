import * as z from 'zod';
import type { Run } from '../../gateway/graph.ts';
import { AcceptOfferDocument, AskInChatDocument, ConsiderOfferDocument } from '../../generated/operations.ts';
import { Problem } from '../../platform/problem.ts';
import { withLinks } from '../citations.ts';

/** The first model answers with its evidence, and the second in a form fit to be read aloud. */
export const MODELS = ['hearthgraph', 'hearthgraph-voice'] as const;
const TITLE_CHARS = 50;
const MOST_HISTORY = 8;

const partsSchema = z
  .array(z.object({ text: z.string().optional() }))
  .transform((parts) => parts.flatMap(({ text }) => text ?? []).join('\n'));

const chatSchema = z.object({
  model: z.string().default(MODELS[0]),
  messages: z.array(z.object({ role: z.string(), content: z.union([z.string(), partsSchema]).nullish() })),
  stream: z.boolean().nullish(),
});

type Chat = z.infer<typeof chatSchema>;

export function readChat(body: unknown): Chat {
  const { data, error } = chatSchema.safeParse(body);
  if (data) return data;
  const place = error.issues[0]?.path.join('.') || 'The body';
  throw new Problem(
    'BAD_INPUT',
    `${place} is missing or of the wrong type.`,
    'Send `messages`, each with a role and content.',
  );
}

function between(text: string, tag: string): string | undefined {
  const start = text.lastIndexOf(`<${tag}>`);
  const end = text.indexOf(`</${tag}>`, start);
  return start >= 0 && end > start ? text.slice(start + tag.length + 2, end).trim() : undefined;
}

/**
 * Open WebUI asks the chat's model for titles, tags, follow-ups, search terms and tool choices. These prompts hold the
 * whole chat, so they are never searched. Each gets an empty reply of the form it expects.
 */
function choreReply(text: string, { messages }: Chat): string | undefined {
  const choosingTools = messages.some(
    ({ role, content }) => role === 'system' && content?.startsWith('Available Tools:'),
  );
  if (choosingTools) return '{"tool_calls":[]}';
  const history = between(text, 'chat_history');
  const isTask = /^(### Task:|Your task is to reflect|You have been provided with a set of responses)/.test(text);
  if (history === undefined && !isTask) return undefined;
  const [task = ''] = text.split('<chat_history>');
  const field =
    /"(title|tags|follow_ups|queries|text|prompt)"\s*:/.exec(task)?.[1] ?? (/\btitle\b/i.test(task) ? 'title' : '');
  if (!field) return '';
  const opening = /^USER: (.+)/m.exec(history ?? '')?.[1] ?? 'Homelab';
  const title = [...opening.slice(0, 2 * TITLE_CHARS)].slice(0, TITLE_CHARS).join('');
  return JSON.stringify({ [field]: field === 'title' ? title : field.endsWith('s') ? [] : '' });
}

/** Open WebUI wraps a question in a template when files or search results go with it. */
function unwrapped(text: string): string {
  const end = text.lastIndexOf('</context>');
  if (end < 0) return text;
  return between(text, 'user_query') ?? (text.slice(end + '</context>'.length).trim() || text);
}

/** Answers the user's last message. Earlier messages serve only to complete a follow-up. */
export async function replyTo(chat: Chat, run: Run): Promise<string> {
  const said = chat.messages.filter(({ role }) => role === 'user').slice(-MOST_HISTORY - 1);
  const history = said.map(({ content }) => unwrapped(content?.trim() ?? ''));
  const query = history.pop();
  if (!query) return '';
  const chore = choreReply(query, chat);
  if (chore !== undefined) return chore;
  const [request, shown] = [history.at(-1), chat.messages.findLast(({ role }) => role === 'assistant')?.content];
  const { offer } = await run(ConsiderOfferDocument, { message: query, request, shown });
  if (request && offer?.state === 'ACCEPTED') return (await run(AcceptOfferDocument, { request })).offerAccept.text;
  if (offer) return offer.text;
  const { search } = await run(AskInChatDocument, { query, history });
  return chat.model.startsWith(MODELS[1]) ? search.speech : withLinks(search);
}
