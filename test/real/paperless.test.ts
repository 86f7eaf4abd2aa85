import { afterAll, beforeAll, describe, it, vi } from 'vitest';
import { apiAt, startCollection } from './support.ts';

const { REAL_PAPERLESS_URL: url, REAL_PAPERLESS_TOKEN: token } = process.env;
const api = apiAt(`${url}/api`, { authorization: `Token ${token}` });

describe.skipIf(!url)('a running Paperless-ngx with no documents', () => {
  const made = [];
  async function make(kind, fields) {
    const { id } = await api('POST', `/${kind}/`, { matching_algorithm: 0, ...fields });
    made.push(`/${kind}/${id}/`);
    return id;
  }
  async function upload(title, content, fields) {
    const form = new FormData();
    form.set('title', title);
    form.set('document', new Blob([`${content}\n${crypto.randomUUID()}`]), 'scan.txt');
    await api('POST', '/documents/post_document/', form);
    const find = async () => (await api('GET', `/documents/?title__iexact=${title}`)).results[0]?.id;
    const id = await vi.waitUntil(find, { interval: 500, timeout: 60_000 });
    made.unshift(`/documents/${id}/`);
    await api('PATCH', `/documents/${id}/`, fields);
    return id;
  }

  beforeAll(async () => {
    const bill = {
      correspondent: await make('correspondents', { name: 'Volt Energy' }),
      document_type: await make('document_types', { name: 'Bill' }),
    };
    const tags = [await make('tags', { name: 'medical' })];
    const field = await make('custom_fields', { name: 'Device', data_type: 'string' });
    await upload('Car insurance', 'Covers the windscreen.', { created: '2024-02-01' });
    await upload('Laptop receipt', 'Two spare batteries.', { created: '2024-05-05' });
    await upload('Winter power', 'Your electricity costs 90.', { ...bill, created: '2024-12-31' });
    await upload('New Year power', 'Your electricity costs 80.', { ...bill, created: '2025-01-01' });
    await upload('Check-up', 'Seen by Dr Müller.', { tags, created: '2024-06-01' });
    const id = await upload('Scan', 'Illegible.', { custom_fields: [{ field, value: 'Dishwasher' }] });
    await api('POST', `/documents/${id}/notes/`, { note: 'Aquarium warranty' });
  }, 300_000);
  afterAll(async () => {
    for (const path of made) await api('DELETE', path);
  });

  it('is searched by every word, label and date', async () => {
    const { answers } = await startCollection('paperless', { PAPERLESS_URL: url, PAPERLESS_TOKEN: token });
    const one = (words, title) => `Yes, Paperless has 1 document matching "${words}": ${title}`;
    await answers([
      ['do I have a receipt for the windscreen', 'No, '],
      ['do we have any documents that mention Müller', one('muller', 'Check-up')],
      ['do we have any battery receipts', one('battery receipts', 'Laptop receipt')],
      ['do we have the aquarium warranty', one('aquarium warranty', 'Scan')],
      ['any documents about the dishwasher', one('dishwasher', 'Scan')],
      ['which documents mention windscreen: (', 'Paperless has 1 document matching "windscreen": Car insurance'],
      ['when does my car insurance expire', 'The closest matches in Paperless for "car insurance expire": Car'],
      ['documents from volt energy', 'Paperless has 2 documents from Volt Energy'],
      ['documents tagged medical', 'Paperless has 1 document tagged medical: Check-up'],
      ['my bills from 2024', 'Paperless has 1 document of the type Bill dated in 2024: Winter power'],
      [
        'electricity bills from 2025',
        'Paperless has 1 document of the type Bill matching "electricity" dated in 2025: New',
      ],
      [
        'our last electricity bill',
        'The newest document of the type Bill matching "electricity" in Paperless: New Year',
      ],
      ['how many documents do we have', 'Paperless has 6 documents.'],
    ]);
  });
});
