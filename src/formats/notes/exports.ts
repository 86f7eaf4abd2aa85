// Turns each program's export of a conversation into the plain shape that transcript.ts reads.
import { type Fields, fieldsOf, first, isFields, textOf } from './fields.ts';

export interface Conversation {
  thread: unknown;
  title: unknown;
  messages: unknown[];
  /** It has replies that were regenerated, or questions that were edited, and only the version in use is read. */
  hasOtherBranches: boolean;
}

/** The messages from the root of a tree to the leaf that was on screen, or else to its last. */
function branchOf(tree: Fields, leaf: unknown, parentField: string) {
  const ids = Object.keys(tree);
  const parents = new Set(ids.map((id) => textOf(fieldsOf(tree[id])[parentField])));
  const path = new Set<string>();
  let id = ids.includes(textOf(leaf) ?? '') ? textOf(leaf) : [...ids].reverse().find((each) => !parents.has(each));
  for (; id !== undefined && isFields(tree[id]) && !path.has(id); id = textOf(fieldsOf(tree[id])[parentField]))
    path.add(id);
  return { nodes: [...path].reverse().map((each) => fieldsOf(tree[each])), hasOtherBranches: path.size < ids.length };
}

/** ChatGPT wraps citations, and the names that it links, in private-use characters. */
const withoutCitations = (text: string) =>
  text
    .replace(/\ue200entity\ue202\["[^"]*", ?"([^"]*)"[^\ue201]*\ue201/g, '$1')
    .replace(/ ?\ue200(?:file)?cite[^\ue201]{0,500}\ue201| ?【\d[^】]{0,200}†[^】]{0,200}】/g, '')
    .replace(/[\ue200-\ue206]/g, ' ');

function chatGpt(chat: Fields): Conversation {
  const { nodes, hasOtherBranches } = branchOf(fieldsOf(chat.mapping), chat.current_node, 'parent');
  const messages = nodes.flatMap(({ message }) => {
    if (!isFields(message)) return [];
    const [content, metadata] = [fieldsOf(message.content), fieldsOf(message.metadata)];
    const isUnshown = metadata.is_visually_hidden_from_conversation === true || (message.recipient ?? 'all') !== 'all';
    const parts = Array.isArray(content.parts) && {
      parts: content.parts.map((part) => (typeof part === 'string' ? withoutCitations(part) : part)),
    };
    return {
      role: isUnshown ? 'system' : fieldsOf(message.author).role,
      content: { ...content, ...parts },
      timestamp: message.create_time || chat.create_time,
      attachments: metadata.attachments,
    };
  });
  return { thread: first(chat, 'conversation_id', 'id'), title: chat.title, messages, hasOtherBranches };
}

function claude(chat: Fields, all: unknown[]): Conversation {
  const tree = Object.fromEntries(all.map((message) => [textOf(fieldsOf(message).uuid), message]));
  const isTree = all.slice(1).every((message) => textOf(fieldsOf(message).parent_message_uuid));
  const { nodes, hasOtherBranches } = isTree
    ? branchOf(tree, chat.current_leaf_message_uuid, 'parent_message_uuid')
    : { nodes: all.map(fieldsOf), hasOtherBranches: false };
  const messages = nodes.map(({ sender, text, content, created_at, attachments, files }) => ({
    role: sender === 'human' ? 'user' : sender,
    // `text` runs the thinking and the reply together, so it is only for exports that have no blocks.
    content: Array.isArray(content) && content.length > 0 ? content : text,
    timestamp: created_at,
    attachments: [attachments, files].flat().filter(Boolean),
  }));
  return { thread: chat.uuid, title: chat.name, messages, hasOtherBranches };
}

function openWebUi(entry: Fields, chat: Fields): Conversation {
  const history = fieldsOf(chat.history);
  const { nodes, hasOtherBranches } = branchOf(fieldsOf(history.messages), history.currentId, 'parentId');
  const messages = nodes.length > 0 ? nodes : [chat.messages ?? []].flat();
  return { thread: entry.id || chat.id, title: entry.title ?? chat.title, messages, hasOtherBranches };
}

export function conversationOf(entry: Fields): Conversation | undefined {
  if (isFields(entry.mapping)) return chatGpt(entry);
  if (Array.isArray(entry.chat_messages)) return claude(entry, entry.chat_messages);
  if (isFields(entry.chat) && (entry.chat.history || entry.chat.messages)) return openWebUi(entry, entry.chat);
  return isFields(fieldsOf(entry.history).messages) && !entry.messages ? openWebUi(entry, entry) : undefined;
}

/** The conversations of a file that holds them under one key, as Telegram's full export does. */
export function unwrapped(value: unknown): unknown[] {
  const { chats, conversations, messages } = fieldsOf(value);
  const inner = [fieldsOf(chats).list, chats, conversations].find(Array.isArray);
  return inner && !messages ? inner : [value].flat();
}

/** Slack writes links and mentions in angle brackets, and so escapes those. */
export const fromSlack = (text: string) =>
  text
    .replace(/<(\w+:[^|>\s]+)\|([^>]+)>/g, (_, url: string, label: string) =>
      url.endsWith(label) ? label : `${label} (${url})`,
    )
    .replace(/<([@#!])(?:[^|>\s]+\|)?([^>\s]+)>/g, (_, mark, name) => (mark === '#' ? '#' : '@') + name)
    .replace(/<(\w+:[^>\s]+)>/g, '$1')
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>')
    .replaceAll('&amp;', '&');
