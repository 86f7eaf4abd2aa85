export const examples = [
  'who was Ada Lovelace',
  'what is a quasar',
  'explain photosynthesis',
  'history of the printing press',
];
