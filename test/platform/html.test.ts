import { expect, it } from 'vitest';
import { htmlToText } from '../../src/platform/text/html.ts';

it('stops at endless nesting, but not at many tags side by side', () => {
  expect(htmlToText(`Start${'<b>'.repeat(5000)} end`)).toBe('Start');
  expect(htmlToText(`Start${'<p><br><img src="x"><b></b>'.repeat(5000)} end`)).toBe('Start end');
});
