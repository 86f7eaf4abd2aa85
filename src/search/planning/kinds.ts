import { stemOf } from './tokens.ts';

/**
 * Groups of interchangeable words. What the examples teach about some then holds for the rest, so "is Plex kaput" is
 * read much as "is Plex offline" is.
 */
const KINDS = {
  failing: `offline unreachable unresponsive broken dead crashed crashing failing failed borked kaput hosed busted bricked
    toast flaky wonky glitching glitchy misbehaving unhealthy unhappy degraded hung stalled lagging laggy flapping erroring
    inaccessible hiccup hiccups blip blips outage downtime`,
  serving: `online reachable responding responsive alive healthy accessible operational pingable behaving answering loading
    serving`,
  hosting: `server service container vm host homelab lab rack cluster stack infrastructure infra monitor website site node
    pod daemon`,
  room: `kitchen bedroom bathroom lounge hallway landing basement cellar attic loft nursery porch conservatory upstairs
    downstairs playroom utility den foyer ensuite sunroom mudroom closet toilet shed patio backyard indoors`,
  appliance: `lamp fan tv telly television heater oven stove hob cooker kettle toaster microwave dishwasher dryer washer
    fridge freezer refrigerator boiler furnace radiator aircon ac humidifier dehumidifier purifier sprinkler hoover vacuum
    roomba mower socket outlet plug thermostat doorbell extractor heating`,
  opening: 'door window gate curtain blinds shutter shades skylight hatch awning deadbolt drapes',
  falling: `rain raining snow snowing drizzle drizzling sleet hail hailing showers downpour pouring frost fog mist gale
    thunderstorm blizzard flurries heatwave scorcher sunshine rainfall snowfall precipitation soaked drenched gusts breeze`,
  sky: `sunny cloudy rainy windy foggy snowy stormy chilly overcast breezy muggy frosty misty nippy blustery gusty drizzly
    balmy sweltering scorching hazy slushy icy`,
  gear: `umbrella brolly coat jacket raincoat anorak parka waterproofs sweater jumper fleece hoodie scarf gloves mittens
    sunscreen sunblock suncream sunglasses shorts tshirt wellies sandals thermals cardigan poncho`,
  weekday: 'monday tuesday wednesday thursday friday saturday sunday weekend',
  month: 'january february april june july august september october november december',
  meal: 'breakfast lunch dinner supper noon midday midnight bedtime teatime lunchtime',
  count: `two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty sixty seventy
    eighty ninety hundred thousand 0`,
  asleep: 'asleep sleeping slept napping dozing away gone',
  press: `bbc cnn reuters npr guardian nbc cbs abc msnbc bloomberg telegraph newspaper papers press tabloids journalists
    headline bulletin`,
  politics: `election government parliament congress senate council minister chancellor governor mayor referendum ceasefire
    sanctions protest protests summit scandal verdict polls campaign brexit legislation`,
  reported: 'announced announce announcement reported reporting developments coverage',
  money: `dollar euro yen peso rupee franc yuan usd eur gbp cad aud jpy inr krona krone ruble baht lira dinar sterling dirham
    zloty shekel ringgit forint`,
  trading: 'stock shares nasdaq ftse dow etf dividend bitcoin ethereum crypto funds investments',
  road: `traffic congestion roadworks tailbacks gridlock motorway highway freeway interstate expressway commute road route
    bypass`,
  venue: `restaurant cafe pub takeaway pizzeria diner bakery pharmacy chemist supermarket mall cinema theatre theater museum
    barber salon hotel`,
  outing: 'concert festival gig exhibition parade meetup carnival showtimes nightlife',
  nearby: 'nearby nearest closest downtown locally neighborhood neighbourhood',
  kin: `mum mom mummy mommy dad daddy grandma grandpa granny grandad granddad gran nan nana hubby auntie wife husband
    sister brother daughter son niece nephew kids babysitter nanny landlord`,
};

const KIND_BY_STEM = new Map(
  Object.values(KINDS).flatMap((words, kind) => words.split(/\s+/).map((word) => [stemOf(word), kind] as const)),
);

export const KIND_COUNT = Object.keys(KINDS).length;

/** The number of the kind that a stem is of. */
export const kindOf = (stem: string): number | undefined => KIND_BY_STEM.get(stem);
