export const examples = [
  'are the doors locked',
  'which lights are on',
  'are any windows open',
  'house status',
  'battery levels',
];
