import { setting } from '../platform/config/setting.ts';

export const catalogSettings = {
  CATALOG_HOSTS: setting.list(
    'The hosts from which agents may index an API description, such as nas,photos.lan:2283. Unset, only operators add addresses.',
  ),
  CATALOG_REFRESH_HOURS: setting.number('How often API descriptions and libraries are read again.', 24, { min: 0.01 }),
  CATALOG_DIRECTORY_URL: setting.url(
    'An API directory in the format of APIs.guru. It is asked only for entries that an operator adds.',
    'https://api.apis.guru/v2',
  ),
};
