import { confirmedIn, isPlanted, simulateHome } from '../support/simulated-home.ts';
import { percent, report } from './measure.ts';

const HOMES = 200;
const seeds = Array.from({ length: HOMES }, (_, index) => 1000 + index);

const fooled = seeds.filter((seed) => confirmedIn(simulateHome(seed)).length > 0);
report('Homes with routines but no links that show a confirmed pattern', percent(fooled.length, HOMES));

const found = seeds.filter((seed) => confirmedIn(simulateHome(seed, { planted: true })).some(isPlanted));
report('Homes in which a link planted twice a day is confirmed', percent(found.length, HOMES));
