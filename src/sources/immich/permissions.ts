import { Problem } from '../../platform/problem.ts';

export const lacking = (permissions: string[]) =>
  new Problem(
    'UNAUTHORIZED',
    `The key for Immich lacks ${permissions.join(' and ')}.`,
    'Grant that to the key in IMMICH_API_KEY.',
  );
