import { phrasings } from '../phrasings.ts';
import { everydayExamples } from './everyday-examples.ts';

const definitions = phrasings(
  `who was Ada Lovelace; what is the melting point of tungsten; how does photosynthesis work;
  what (is|is a|are|is an|is the|was the) {term}; (define|explain|describe|definition of|meaning of|tell me about|look up) {term};
  what does (the word|the term|) {word} (mean|mean exactly|stand for|refer to); (what's|what is) the (meaning|definition) of {word};
  (can you|could you|please|I need you to) (define|explain|describe|give me a definition of|tell me the meaning of) {word} (for me|);
  (I want to know|I'd like to know|do you know|tell me|I don't understand) what {word} (means|is); what is meant by {word};
  (tell me about|facts about|read about) the (roman empire|monetary policy|theory of evolution|tax system|insurance industry|story of troy);
  what is (garage|bedroom|kitchen|basement|garden|office|door|window) (soul|pop|sink drama|jazz|variety|politics|prize|dressing);
  what is (punk|glam|garage|folk|igneous|garage) (rock|rock|house|metal|rock|blues);
  (how would you|how do you) (define|describe|spell|pronounce) {word}; (synonyms for|dictionary entry for|origin of the word) {word};
  (give me|I need|find) (information|facts|a description|some background) (on|about|of) {term}; {term}; what is {term} used for;
  what (does|do) (a|an|) {thing} (look like|do|consist of); (describe|define|what is|tell me all about|what's) a {thing};
  how (does|do) (a|an|) {thing} work; who (invented|discovered|made|designed) the (first|) {thing}; (history|origins) of the {thing};
  what is (Proxmox|Jellyfin|Plex|Portainer|Docker|Grafana|Zigbee|DNS|a NAS|a VPN|Wireguard|Home Assistant) (exactly|anyway|);
  (give|write|I want) (a|the|) (description|summary|overview|explanation) of {term}; (a|an|the) {thing} is (an example|a type|a kind) of (what|a|);
  (which|what) (company|firm|organisation) (released|developed|created|makes|introduced) (Java|the Walkman|Linux|Lego|NTFS);
  when was the (first|) {thing} (invented|made|introduced|built); what is a {thing} made of`,
  {
    term: `quasar, entropy, inflation, kombucha, black holes, democracy, mitosis, blockchain, jazz, ZFS, Renaissance, plate tectonics,
      garage punk, house music, weather front, acid rain, light pollution, cold war, power law, cloud computing, wind shear,
      solar wind, greenhouse effect, nuclear energy, open source, lock picking, fake news, heat capacity, Kubernetes, HTTP 418,
      climate, erosion, stock option, reverse proxy, snow leopard, dark matter, motion sickness, machine learning, RAID 5`,
    word: `ephemeral, ubiquitous, serendipity, laconic, hubris, altruism, obtuse, gerrymander, NATO, pragmatic, zeitgeist, verbose,
      empathy, anomaly, quixotic, candid, tariff, irony, uptime, humidity`,
    thing: `telescope, transistor, heat pump, light bulb, battery, thermostat, giraffe, violin, barometer, smoke detector, lock,
      washing machine, television, compass, volcano, rainbow, turbine, server, refrigerator, hurricane, bicycle, camera, router`,
  },
);

const facts = phrasings(
  `who (is|was) {person}; {person}; (when|where) (was|did) {person} (born|die|live|grow up|go to school|get married);
  what (did|is|was) {person} (do|famous for|known for|invent|die of|believe in|write); how (old|tall|rich) (is|was) {person};
  who (is|was|did) {person} (married to|marry|play for|influenced by|dating); (tell me about|biography of) {person};
  what (team|college|party|religion|instrument|movies|books|awards|songs|position) (did|does|has) {person} (play for|attend|belong to|have|win|play in);
  (who is|what is the name of) {person}'s (wife|father|mother|husband|son|daughter); what is {person}'s (birthday|real name|nationality);
  what (is|was) the (capital|population|area|currency|official language|flag|climate|highest point|main religion|time zone) of {land};
  what (language|currency|money|government|religion|continent|timezone) (do they|does|is) (speak in|use in|used in|) {land};
  what (kind|type|form) of (government|money|food|music|climate) does {land} (have|use); where is {land} (located|on the map|);
  where is (Madeira|Timbuktu|Oslo|Patagonia|Mount Fuji|Lake Baikal|Yellowstone|Zanzibar); (owls|whales|glaciers|dogs|tulips|comets);
  (what|which) (countries|rivers|states|oceans|airports) (border|run through|are in|surround) {land}; how (large|far away|old) is {land};
  who (is|was) the (first|current|last|) (president|king|leader|prime minister|queen|governor) of {land} (in 1990|during the war|now|);
  when did {land} (become independent|join the eu|enter the war|become a state|win the world cup); how many people live in {land};
  what (to see|are the main sights|is there to visit) in {land}; what (is|are) {land} (known for|main exports|famous for);
  who (wrote|directed|sang|sings|composed|produced|starred in|narrates|is the author of|recorded|painted) {work};
  who (directed|wrote|sang|starred in|sings|played in) {work}; who (directed|wrote|sings|composed) {dated};
  (when was|who was in|who made|what year was) (the film|the song|the movie|the novel) {dated}; who (directed|produced|sang) {dated};
  who (plays|played|voices|was) the (mother|villain|doctor|captain|girl|lead|old man) in {work}; who (sings|sang|wrote) the song {work};
  when (did|was|does) (the movie|the book|the song|the album|season 2 of|) {work} (come out|released|published|written|first air|take place);
  where (was|is|does) (the film|the show|) {work} (filmed|set|take place); (what is|what's) {work} (about|based on);
  (cast|plot|ending|meaning|characters|theme song) of (the movie|the novel|) {work}; how many (episodes|seasons|books|films) (of|are in) {work};
  what (happens|happened) (at the end of|to the brother in|in the last episode of) {work}; who (dies|is the killer) in {work};
  (what is the difference between|compare|differences between|what is the relationship between|similarities of) {pair};
  (who were|what are|history of|where do we find|what is the role of|explain|the link between|an example of) {pair};
  (when|where|why|how) did (the|) {event} (start|end|happen|take place|begin); what (caused|happened in|happened after|was the result of) the {event};
  who (won|fought in|led|was involved in) the {event}; what year (was|did) the {event} (end|); how many people died in the {event};
  who (won|has won|holds the record for|hosted) the (most|first|last|1998) (world series|super bowl|olympics|oscar for best actor|home runs|nba title);
  when was the last time (the|) (cubs|england|a republican|lakers) (won|made the playoffs|hosted the games|lost at home);
  (what is|which is|name|where is) the (largest|tallest|longest|deepest|oldest|smallest|fastest|hottest|coldest|wettest) (river|mountain|animal|city|desert|planet|building|place|ocean) (in the world|on earth|in europe|in the us);
  how (tall|high|deep|long|heavy|far away|big|hot|old|fast) is (the|a|mount) (eiffel tower|kilimanjaro|pacific|nile|blue whale|moon|sun|universe|cheetah);
  how many (bones|planets|states|players|chromosomes|moons|ounces|feet|calories|amendments) (are|are there) in (the body|the solar system|a team|a mile|an egg|the constitution);
  what is the (speed of light|boiling point of water|atomic number of iron|square root of 81|formula for power|unit of energy|law of motion|temperature of the sun);
  why (is|do|does|are) (the sky blue|leaves change colour|it rain|cats purr|ice float|the seasons change|deserts cold at night|we dream);
  what (causes|makes|creates) (thunder|wind|snow|tides|fog|earthquakes|the northern lights|rain); how (do|are) (clouds|tornadoes|stars|fossils|laws) (form|formed|made);
  where (does|do|did) (the|) (phrase break a leg|name america|energy in food|electricity|potatoes|light reaction|term red tape) (come from|occur|originate);
  (what|which) (part|organ|layer|branch|type) of the (brain|cell|atmosphere|government|eye) (controls|produces|is responsible for|has the power to|absorbs) (body temperature|energy|light|declare war|water);
  who (has the power to|is in charge of|controls|is the speaker of|lives in|built|owns) (veto a bill|the senate|the house of representatives|the white house|the panama canal);
  (when|how) did (the nazis|napoleon|the communists|labour) come to power; the (powers|members|seats) of the (house|senate|court) are (set|chosen) by;
  the (process|movement|amount|study) of (water|heat|energy|light|air) (through|from|in) (a membrane|the sun|a system|plants) is (called|known as|measured in);
  (in which|during which|at what) (year|century|country|stage|age|temperature) (did|does|was) (slavery end|dna replicate|paper invented|steel melt);
  (is|are|can|do|does) (a tomato|whales|pluto|dogs|bats|glass) (a fruit|mammals|a planet|eat grapes|lay eggs|a liquid);
  (what are|list|name) the (symptoms of flu|stages of grief|primary colours|laws of thermodynamics|seven wonders|types of clouds|side effects of aspirin);
  (when|what day) is (easter|thanksgiving|the winter solstice|bastille day) (celebrated|); where is the (liver|great barrier reef|taj mahal) (located|found);
  how much did (it cost to build|they pay for|it cost to make) (the titanic|alaska|the hoover dam|avatar);
  (what|how) (changed|did life change) (in|after|during) (the|) {event}; (how has|how did) {land} (changed|change) (since 1900|after the war|over time);
  the (pressure|volume|speed|resistance|brightness|temperature) of (a gas|a liquid|a wave|a wire|a star) (depends on|is determined by|increases with|is equal to);
  what is (normal|the average|the ideal|the lowest recorded) (body temperature|rainfall in the amazon|blood pressure|temperature on mars);
  when (is|does) (monsoon season|hurricane season|winter|the rainy season) (start|end|) in {land};
  (who runs|who founded|what is the job of|when was|who can join) the (civil service|national health service|forest service|electoral system|rail network);
  (a substance|water|air|a storm|a device|the layer) that (contains|forms|carries|measures|falls as) (salt|ice|charge|pressure|heat) is (called|known as|termed) (a|what|);
  how long (do|does|did|can) (elephants|a senator|the pharaohs|a patent|judges) (live|serve|rule|last|stay in office);
  (what|which) (time zone|county|state|region|continent|hemisphere) is {land} (in|on|part of); what (is|are) the time zones (in|of) {land};
  (which|what) (country|player|team|actor|planet|animal|state|singer) (has|had|won|scored) the (most|fewest|highest|longest) (medals|goals|titles|moons|people|teeth|lakes|awards);
  are (frogs|eels|peanuts|viruses|mushrooms|owls|bees|lemons) (reptiles|fish|nuts|alive|plants|deaf|dangerous|acidic);
  is (salt|sugar|tea|mercury|running|lead|fasting) (bad|good|healthy|toxic|safe) (for you|for children|for the heart|to touch);
  is (the|) (sahara|dead sea|north pole|equator|atlantis|latin|yeti) (growing|a lake|land|always hot|real|dead|a myth);
  what (happened|went wrong|went on|took place) (at|to|in|on) (pompeii|the dodo|the hindenburg|1929|apollo 13|dunkirk|the aztecs|bloody sunday|roswell);
  when (did|was) (the lusitania|vesuvius|the suez canal|halley's comet|the soviet union|the louvre) (go down|last erupt|opened|last seen|break up|first open);
  who (opened|closed|started|broke|ran|locked up) the (first bank|silk road|crusades|enigma code|first marathon|princes in the tower);
  (why|how|when|where) (do|did) we (hiccup|get the calendar|start farming|see colour|discover fire|need sleep|measure the earth|evolve);
  (what|at what) temperature (does|do|should|is) (sugar|wax|eggs|red wine|a wine cellar|milk|lava) (melt|freeze|be served at|be|boil|set at);
  how (much|many) (power|watts|energy|water|electricity) does (a|an|the average) (toaster|led bulb|person|shower|data centre) (use|need|draw);
  if (a tree falls does it make a sound|you mix blue and yellow what do you get|the president dies who takes over)`,
  {
    person: `Marie Curie, Abraham Lincoln, Frida Kahlo, Nelson Mandela, Shakespeare, Serena Williams, Genghis Khan, Bob Dylan,
      Alan Turing, Cleopatra, Michael Jordan, Jane Austen, Martin Luther King, Tom Hanks, Darwin, Queen Victoria, John Lennon`,
    land: `Peru, Australia, France, Egypt, Japan, Canada, the United States, India, Germany, Brazil, Kenya, California, Russia, China,
      Mexico, Italy, New Zealand, the UK, Trinidad and Tobago, Switzerland, Texas, England`,
    work: `Dune, Pride and Prejudice, War and Peace, Singin' in the Rain, Gone with the Wind, Beauty and the Beast, Light My Fire,
      The Sound and the Fury, Little House on the Prairie, Home Alone, Rear Window, Tomorrow Never Dies, Purple Rain, Full House,
      Knocking on Heaven's Door, The Power of Love, Romeo and Juliet, Law and Order, Fire and Ice, Blinded by the Light, Star Wars,
      Here Comes the Sun, Game of Thrones, Harry Potter and the Goblet of Fire, Smoke on the Water, The Girl Next Door, Hamlet,
      Take Me Home Tonight, Snow White and the Seven Dwarfs, Stormy Weather, I Will Always Love You, The Lord of the Rings,
      Turn Off the Lights, Power Rangers, Friday Night Lights, You and Me Against the World, Baby It's Cold Outside, Abbey Road`,
    dated: `Saturday Night Fever, Edge of Tomorrow, The Morning After, 28 Days Later, Friday the 13th, Sunday Bloody Sunday,
      The Perfect Storm, Rain Man, Some Like It Hot, The Longest Day, Yesterday, News of the World, In the Air Tonight`,
    pair: `ZFS and Btrfs, weather and climate, Lewis and Clark, supply and demand, heat and temperature, TCP and UDP, acids and bases,
      power and energy, the house and the senate, mitosis and meiosis, checks and balances, church and state, rock and roll,
      thunder and lightning, Adam and Eve, light and sound, stocks and bonds, the north and the south, doors and windows in gothic art`,
    event: `civil war, french revolution, second world war, great depression, battle of hastings, industrial revolution, ice age,
      moon landing, black death, cuban missile crisis, gold rush`,
  },
);

const howTos = phrasings(
  `how (do I|to|can I|do you|should I|would I|does one) {chore}; (what's the best way|steps|instructions|I need to know how|teach me how|tell me how|show me how) to {chore};
  (a recipe for|find a recipe for|I'm looking for a good recipe for|what is a simple recipe for|how do you make|ingredients in) (guacamole|banana bread|vegan curry|pesto|french toast|tiramisu);
  (a guide to|a tutorial on|tips for|advice on|help with|the basics of) (changing a tyre|fixing a bike|making bread|painting a room|replacing a fuse|cleaning a grill);
  (walk|talk|guide|take) me through how to {chore}; (help me|I need to|can you help me) {chore} (what do I do|step by step|);
  how (do I|to|can I) {computing} (in|on|with|from|using) {system}; (is there a way|is it possible|what's the command|unable|easiest way) to {computing} (in|on) {system};
  (can I|how can I|why can't I|where do I) {account} (on|in|from|with) {site}; how (do I|to) {account} (on|in|for) {site};
  (alternative to|is there an alternative to|apps similar to|what can replace|free clone of) {site}; (deleting|exporting|syncing|merging) (my|a) {site} (account|data|contacts);
  (is there|what is|which is|looking for|recommend|are there any) (a|a good|the best|a lightweight|) (tool|program|editor|app|software|package|web app) (for|to) (edit pdf files|record the screen|draw diagrams|manage photos|play music|track time) (on|in|for) {system};
  {fault} (after|when|on|since|while) (upgrading|installing|booting|updating|resuming) {system}; why (does|is) {system} (so slow|freeze|not boot|hang on shutdown|keep crashing);
  (installing|upgrading|configuring|setting up|removing|shutting down|dual booting) {system} (from 20.04 to 22.04|without a password|on a laptop|from usb|with a printer|automatically);
  (upgrade|update|downgrade|migrate) (from|) (18.04|version 9|an old release) to (20.04|the latest lts|11) (offline|with a live usb|fails);
  (is there|are there|know of) any (free|good|open source|) (software|programs|tools|drivers|utility) (available|) (for|to) (backups|scan documents|ntfs|cad|convert video);
  what does (this error|permission denied|sudo|chmod 755|exit code 137) (mean|do); should I (upgrade|use|install|switch to) {system} (or wait|on a server|now);
  (zigbee2mqtt|my container|grub|the installer|nginx) keeps (crashing|restarting|failing with an error);
  how long (do you|should I|does it take to) (boil an egg|cook rice|roast a chicken|learn spanish|charge a car battery);
  what (can I use instead of|is a substitute for|temperature do you bake) (butter|eggs|bread|buttermilk); how is (cheese|glass|paper|beer|sushi) made;
  what (do I do|should I do|happens) (if|when) (my car won't start|a fuse blows|the pipes freeze|I lose my passport|my card is stolen);
  is it (safe|ok|bad|dangerous|legal|possible|normal|worth it) to (reheat rice|leave a candle burning|sleep with wet hair|drive barefoot|freeze cheese|run a dryer overnight|mix bleach|swim after eating);
  (can|should) (I|you) (tile over tiles|compost onions|wash wool|microwave foil|plant bulbs in pots|refreeze meat|sand varnish);
  what should I (feed|give|use on|plant with|do about) (a hedgehog|my kitten|rust|my beans|a wasp nest|mould);
  why (is|does|won't|are) my (laptop|cake|lawn|phone|printer|knees|monstera) (so slow|sink|go brown|charge|print|sore|drooping);
  my (tablet|tap|bike chain|mouse|cat|sourdough) (keeps|won't stop|has started) (freezing|dripping|slipping|sneezing) (how do I fix it|what can I do|why|any ideas);
  (when|how often) (should I|do I need to) (change the oil|replace tyres|prune roses|rotate my tires|water a cactus)`,
  {
    chore: `change a tyre, tie a tie, fix a leaking tap, jump start a van, replace a light switch, unclog a drain, make pancakes,
      bleed a radiator, pick a lock, paint a door, remove a stain, sharpen a knife, change the oil in my car, wire a thermostat,
      replace a dead battery, clean an oven, insulate a window, get a passport, improve my credit score, perform CPR, grow tomatoes,
      install a ceiling fan, repair a garage door spring, check my tire pressure, say hello in french, build a fire, cook salmon,
      reset a circuit breaker, apply for a visa, read a weather map, descale a kettle, convert cups to grams, get rid of ants`,
    computing: `install a printer driver, mount a network share, list open ports, restart a service, shut down at a set time,
      lock the screen, find large files, upgrade to the next release, set a static ip, turn off notifications, check battery health,
      open a terminal window, add a user, extract a tar file, set up an ssh server, power off without sudo, resize a partition,
      check if a process is running, change screen brightness, back up my home folder, uninstall a package, see cpu temperature`,
    system: `Ubuntu, Linux, Debian, Windows 10, the command line, Docker, Ubuntu 22.04, bash, macOS, Python, the terminal, Gnome,
      Ubuntu server, git, a Raspberry Pi, Xubuntu, Proxmox, Windows`,
    account: `delete my account, change my password, export my data, filter spam, sync my calendar, share a folder, block a sender,
      recover a deleted message, stop email notifications, download all my photos, reset a forgotten password, hide my profile`,
    site: 'Gmail, Facebook, Google Calendar, Twitter, Dropbox, Trello, YouTube, Google Docs, LinkedIn, WordPress, GitHub, Flickr',
    fault: `black screen, no sound, wifi not working, printer not detected, broken packages, login loop, kernel panic,
      cannot connect to bluetooth, error message, keyboard and mouse stop responding`,
  },
);

export const examples = [...definitions, ...facts, ...howTos, ...everydayExamples];
