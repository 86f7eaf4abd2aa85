/** Kinds of thing, as they are called in the plural, and the state that is meant when none is said: "is there a leak". */
export const KINDS = {
  lock: ['locks'],
  door: ['doors'],
  gate: ['gates'],
  window: ['windows'],
  cover: ['covers'],
  blind: ['blinds'],
  curtain: ['curtains'],
  shutter: ['shutters'],
  awning: ['awnings'],
  light: ['lights'],
  lamp: ['lamps'],
  switch: ['switches'],
  plug: ['plugs'],
  fan: ['fans'],
  thermostat: ['thermostats'],
  heating: ['thermostats'],
  ac: ['air conditioners'],
  radiator: ['radiators'],
  waterheater: ['water heaters'],
  humidifier: ['humidifiers'],
  player: ['media players'],
  speaker: ['speakers'],
  tv: ['TVs'],
  music: ['media players', 'playing'],
  vacuum: ['vacuums'],
  mower: ['mowers'],
  camera: ['cameras'],
  valve: ['valves'],
  sprinkler: ['sprinklers'],
  update: ['updates', 'available'],
  alarm: ['alarms'],
  alarmpanel: ['burglar alarms'],
  leak: ['leak sensors', 'wet'],
  smoke: ['smoke alarms', 'detected'],
  monoxide: ['carbon monoxide alarms', 'detected'],
  gasleak: ['gas alarms', 'detected'],
  motion: ['motion sensors', 'detected'],
  person: ['people'],
  appliance: ['appliances'],
  thermometer: ['thermometers'],
  sensor: ['sensors'],
  device: ['devices'],
  service: ['services'],
} as const;

export type Kind = keyof typeof KINDS;

export const isKind = (word: string): word is Kind => Object.hasOwn(KINDS, word);

/** Synonyms, in the singular. Both names and questions are normalised to the key. */
export const SAME = {
  tv: 'television, telly, t v',
  fridge: 'refrigerator',
  freezer: 'deep freeze',
  washer: 'washing machine',
  dishwasher: 'dish washer',
  dryer: '(tumble|clothe) (dryer|drier)',
  ac: 'air (conditioning|conditioner|con), aircon, a c, airco',
  waterheater: '(hot|) water heater, hot water (tank|cylinder|system|service|heater), geyser',
  heating: 'central heating',
  thermostat: 'stat, hvac, climate (control|)',
  radiator: 'rad',
  lock: 'deadlock',
  blind: 'shade, roller (blind|shade)',
  shutter: '(roller|rolling) shutter',
  curtain: 'drape',
  light: 'lighting, lite, (light|) bulb',
  plug: 'outlet, socket, power point',
  player: 'media player',
  vacuum: '(robot|robo|robotic) (vacuum|vac|hoover) (cleaner|), vacuum (cleaner|robot), hoover, robovac, vac',
  mower: '(robot|robotic|) (lawn mower|lawnmower), robot mower',
  camera: 'cam, cctv',
  sprinkler: 'irrigation, retic, reticulation',
  update: '(firmware|software) update',
  alarmpanel: '(burglar|security|intruder) alarm, (alarm|security) system, alarm panel',
  leak: 'water leak, flood, flooding, leakage',
  monoxide: 'carbon monoxide',
  gasleak: 'gas leak',
  motion: 'movement, occupancy, presence, pir',
  person: 'people, folk, resident, family member',
  sensor: 'detector',
  device: 'gadget, entity',
  outside: 'outdoor, exterior, external, out of door',
  inside: 'indoor, interior',
  upstair: 'up stair',
  downstair: 'down stair',
  back: 'rear',
  hall: 'hallway',
  entry: 'entryway, entrance, entry way',
  bedroom: 'bed room, bdrm',
  bathroom: 'bath room',
  ensuite: 'en suite',
  backyard: 'back yard',
  kid: 'child, children',
  phone: 'mobile, cell phone, cellphone, smartphone',
  tariff: '(electricity|power|energy|electric|spot|kwh) (price|rate|tariff), price of (electricity|power)',
  cpu: 'processor',
  ram: 'memory',
  use: 'usage, used, using, utilisation, utilization',
  wifi: 'wi fi',
  mailbox: 'letterbox, postbox, (mail|letter|post) box',
  mum: 'mom, mother, mummy, mommy',
  dad: 'father, daddy',
  nursery: 'baby (room|bedroom)',
  university: 'uni',
  ricecooker: 'rice cooker',
  slowcooker: 'slow cooker, crock pot, crockpot',
  car: 'electric (car|vehicle)',
  aquarium: 'fish tank, fishtank',
  bbq: 'barbie, barbecue, barbeque',
  1: '1st',
  2: '2nd',
  3: '3rd, third',
  4: '4th, fourth',
};

/** Words that may mean the same, and are tried when a home does not use the one that was said. */
export const ALIKE = `living lounge family sitting; office study; attic loft; basement cellar; garden yard backyard; master main primary;
  bathroom bath washroom restroom toilet loo wc; toilet cloakroom powder; bedroom bed; guest spare; laundry utility; entry hall foyer; hall corridor;
  patio terrace deck; porch veranda verandah; nursery baby; car ev vehicle; phone iphone pixel galaxy; tablet ipad; oven stove cooker range;
  hob stove cooktop; boiler furnace heating; boiler waterheater; heater radiator; heater heating; coffee espresso; machine maker pot; bbq grill; tub spa jacuzzi;
  vacuum roomba robot; solar pv; tank cistern butt barrel; tank level; disk storage drive; internet wan broadband; bin trash garbage rubbish; purifier filter;
  bedside nightstand; christmas xmas; fairy string festoon; stair staircase stairway stairwell; drive driveway; slider sliding; main mains; shutoff stopcock valve;
  tap valve; extractor exhaust; extractor fan; deadbolt lock; computer pc desktop; stereo speaker; radio speaker; fire smoke; co monoxide; gas gasleak; playroom play game;
  laundry washer; wash washer; dish dishwasher; work office; mail mailbox; post mailbox; ceiling overhead main; skylight velux; server nas; roof rooftop;
  workshop shop; greenhouse glasshouse polytunnel; rumpus playroom; granny annex annexe; sofa couch settee; counter bench worktop; cupboard cabinet; closet wardrobe;
  tv projector; cooler fridge; boiler immersion; waterheater immersion cylinder; waterheater tank; charger wallbox evse; grandma gran granny nan nana; grandpa grandad granddad;
  dog puppy; cat kitty; pond fountain; bottle cylinder tank; oil fuel; rain rainwater; lawn grass; veg vege veggie vegetable; bed patch; downlight spotlight spot; lantern lamp; radio wireless; print printer; middle centre center`;

/** A thing with one of these words in its name also matches the key, if nothing else does: "printer" finds Toner. */
export const ALSO_CALLED = {
  printer: 'toner, ink, drum, ender, prusa, bambu, octoprint, nozzle, voron, print',
  water: 'pool, spa, tub, aquarium, pond, tank, cistern, waterheater, cylinder, kettle, well, bore, butt, barrel, sump',
  clothe: 'washer, dryer',
  load: 'washer, dryer, dishwasher',
  laundry: 'dryer',
  dish: 'dishwasher',
  machine: 'washer, dryer, dishwasher, coffee, espresso',
  car: 'tesla, leaf, ioniq, kona, polestar, rivian, bolt, zoe, volvo, bmw, kia, hyundai, audi, byd',
  speaker: 'sonos, echo, homepod, soundbar',
  solar: 'pv, inverter',
  storage: 'powerwall, inverter, ess, solar, pv, victron, sonnen, givenergy, enphase',
  panel: 'solar, pv',
  soil: 'moisture',
  plant: 'soil',
  gas: 'lpg, propane',
  softener: 'salt',
  heating: 'oil',
  fish: 'aquarium',
  floor: 'underfloor',
  '3d': 'ender, prusa, bambu, octoprint, nozzle, voron',
  heated: 'underfloor, heating',
  coffee: 'espresso, moccamaster, nespresso, keurig, jura, gaggia',
  maker: 'coffee, espresso, moccamaster, nespresso, keurig, jura, gaggia',
};

/** Makes that are always of one sort. */
export const MAKES = {
  phone: 'iphone, pixel, galaxy, oneplus, fairphone',
  tablet: 'ipad',
  laptop: 'macbook, thinkpad',
};

/** Things and places that homes have. These are read as names even in a home that lacks them. */
export const HOUSEHOLD_NOUNS = `kitchen bedroom bathroom living lounge dining hall landing basement cellar attic loft nursery porch conservatory upstair downstair
  playroom utility den foyer ensuite sunroom mudroom closet toilet shed patio backyard garden yard garage office study laundry pantry workshop greenhouse driveway balcony
  deck terrace barn entry stair gym sauna pool spa tub jacuzzi guest master spare front back side inside outside floor roof ceiling desk bedside kid carport veranda
  heater oven stove hob cooker kettle toaster microwave dishwasher dryer washer fridge freezer boiler furnace dehumidifier purifier doorbell extractor iron fireplace pump
  charger printer coffee machine maker car phone tablet laptop mailbox skylight deadbolt tank aquarium solar panel inverter meter water gas fire co siren blanket towel rail
  straightener grill bbq sump softener hose tap sink bath shower bin cat dog flap feeder pond fountain soil plant wine tumble roomba robot stereo radio soundbar projector
  console xbox playstation computer pc timer hot shutoff wardrobe cupboard cabinet drawer safe cylinder immersion polytunnel toner`;

/** What people call their home, as choices for a phrase. */
export const HOME =
  'house|home|place|apartment|flat|condo|property|cottage|bungalow|cabin|townhouse|farmhouse|farm|ranch|homestead|villa|chalet|lodge|bach|maisonette|duplex|gaff|building';
