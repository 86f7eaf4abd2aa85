import { remembered, Store } from '../store.ts';

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
const systemTheme = () => (systemIsDark.matches ? 'dark' : 'light');
const chosen = remembered('theme');

export const theme = new Store('');

function apply(): void {
  theme.set(chosen.value || systemTheme());
  document.documentElement.dataset.theme = theme.value;
}

/** Choosing the system's own theme goes back to following the system. */
export function switchTheme(): void {
  const other = theme.value === 'dark' ? 'light' : 'dark';
  chosen.set(other === systemTheme() ? '' : other);
}

chosen.listen(apply);
systemIsDark.addEventListener('change', apply);
apply();
