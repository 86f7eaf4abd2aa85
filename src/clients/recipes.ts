import { isLoopback } from '../platform/config/access.ts';

export const KEY_PLACEHOLDER = 'YOUR_KEY';

export interface ClientSetup {
  id: string;
  name: string;
  instructions: string;
  format: 'text' | 'json' | 'yaml' | 'shell';
  snippet: string;
}

const ONLY_HERE =
  " For a client on another computer or in a container, set HOST=0.0.0.0, and use this computer's network address and a key.";

const json = (value: unknown) => JSON.stringify(value, null, 2);
const lines = (...all: Array<string | false>) => all.filter((line) => line !== false).join('\n');
const shellWord = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;

/** Settings to paste into each client. Where a key is needed they hold a placeholder, never a real one. */
export function clientSetups(base: string, keyed: boolean, tools: string[] = []): ClientSetup[] {
  const key = KEY_PLACEHOLDER;
  const keyedBase = keyed ? `${base}/k/${key}` : base;
  const mcpPath = tools.length > 0 ? `/mcp?tools=${tools.map(encodeURIComponent).join(',')}` : '/mcp';
  const mcp = base + mcpPath;
  const auth = keyed ? `Auth: Bearer\nKey:  ${key}` : 'Auth: None';
  const header = (indent: string) => keyed && `${indent}headers:\n${indent}  X-API-Key: ${key}`;
  const setups: Record<string, [name: string, instructions: string, format: ClientSetup['format'], snippet: string]> = {
    'open-webui-tool': [
      'Open WebUI: as a tool',
      'In Admin Settings > Integrations, add an OpenAPI tool server. Then switch it on in the chat, or in the settings of a model that supports tools.',
      'text',
      lines(`URL:  ${base}/tool`, 'Spec: openapi.json', auth),
    ],
    'open-webui-search': [
      'Open WebUI: as web search',
      "Enter these in Admin Settings > Web Search: Open WebUI reads its environment only at its first launch. For numbered citations, set the model's Function Calling to Legacy.",
      'shell',
      lines(
        'ENABLE_WEB_SEARCH=true',
        'WEB_SEARCH_ENGINE=external',
        `EXTERNAL_WEB_SEARCH_URL=${base}/web-search`,
        keyed && `EXTERNAL_WEB_SEARCH_API_KEY=${key}`,
        'BYPASS_WEB_SEARCH_WEB_LOADER=true',
        'BYPASS_WEB_SEARCH_EMBEDDING_AND_RETRIEVAL=true',
      ),
    ],
    'open-webui-model': [
      'Open WebUI: as a model, with no LLM',
      'In Admin Settings > Connections, add an OpenAI connection. Then pick the model hearthgraph.',
      'text',
      lines(`URL:  ${base}/v1`, auth),
    ],
    'home-assistant': [
      'Home Assistant: voice, alerts and sensors',
      "For Home Assistant 2026.12 or later. Add Hearthgraph's repository to HACS as a custom Integration and download it, or copy " +
        'custom_components/hearthgraph into your own custom_components folder. Restart, and add Hearthgraph in Settings > Devices & services. ' +
        'For voice, pick it as the conversation agent of your assistant, and turn "Prefer handling commands locally" off.',
      'text',
      lines(`Address: ${base}`, keyed && `Key:     ${key}`),
    ],
    'home-assistant-voice': [
      'Home Assistant: voice, without the integration',
      'Add the Ollama integration. Then add a conversation agent to it, with the model hearthgraph-voice.',
      'text',
      lines(`URL:     ${base}`, keyed && `API key: ${key}`),
    ],
    'home-assistant-mcp': [
      "Home Assistant: as a tool for an LLM's agent",
      'Add the Model Context Protocol integration with this URL.',
      'text',
      keyedBase + mcpPath,
    ],
    'home-assistant-sensor': [
      'Home Assistant: as a sensor',
      'Add this to configuration.yaml.',
      'yaml',
      lines(
        'rest:',
        `  - resource: ${base}/summary`,
        header('    '),
        '    scan_interval: 60',
        '    sensor:',
        '      - name: Homelab',
        '        value_template: "{{ value_json.headline }}"',
        '        json_attributes: [status, services, home, items]',
      ),
    ],
    'claude-desktop': [
      'Claude Desktop',
      'Install the hearthgraph command on the same computer, and add this to claude_desktop_config.json.',
      'json',
      json({
        mcpServers: {
          hearthgraph: {
            command: 'hearthgraph',
            args: ['mcp', ...(tools.length > 0 ? ['--tools', tools.join(',')] : [])],
            env: { HEARTHGRAPH_URL: base, ...(keyed && { HEARTHGRAPH_KEY: key }) },
          },
        },
      }),
    ],
    'claude-code': [
      'Claude Code',
      'Run this in a terminal.',
      'shell',
      `claude mcp add --transport http hearthgraph ${shellWord(mcp)}${keyed ? ` --header 'X-API-Key: ${key}'` : ''}`,
    ],
    mcp: [
      'Any MCP client that speaks Streamable HTTP',
      "Add this to the client's list of servers.",
      'json',
      json({
        mcpServers: { hearthgraph: { type: 'http', url: mcp, ...(keyed && { headers: { 'X-API-Key': key } }) } },
      }),
    ],
    homepage: [
      'Homepage',
      'Add this under a group in services.yaml.',
      'yaml',
      lines(
        '- Hearthgraph:',
        `    href: ${base}/`,
        '    widget:',
        '      type: customapi',
        `      url: ${base}/summary`,
        header('      '),
        '      mappings:',
        '        - { field: services.up, label: Up }',
        '        - { field: services.down, label: Down }',
        '        - { field: home.attention, label: To check }',
        '        - { field: status, label: Status }',
      ),
    ],
    glance: [
      'Glance',
      "Add this to a column's widgets in glance.yml.",
      'yaml',
      lines(
        '- type: custom-api',
        '  title: Homelab',
        '  cache: 1m',
        `  url: ${base}/summary`,
        header('  '),
        '  template: |',
        '    <p class="color-highlight">{{ .JSON.String "headline" }}</p>',
        '    <ul class="list">',
        '      {{ range .JSON.Array "items" }}<li>{{ .String "name" }}: {{ .String "label" }}</li>{{ end }}',
        '    </ul>',
      ),
    ],
  };
  const caveat = isLoopback(new URL(base).hostname) ? ONLY_HERE : '';
  return Object.entries(setups).map(([id, [name, instructions, format, snippet]]) => ({
    id,
    name,
    instructions: instructions + caveat,
    format,
    snippet,
  }));
}
