export const examples = [
  'weather forecast',
  'will it rain tomorrow',
  'do I need an umbrella',
  'is snow expected',
  'when is sunset',
];
