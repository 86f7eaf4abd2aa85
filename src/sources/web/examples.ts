import { phrasings } from '../phrasings.ts';
import { everydayExamples } from './everyday-examples.ts';

const patterned = phrasings(
  `search the web for usb hubs; how much does a Raspberry Pi 5 cost; reviews of mesh routers;
  (search the web|search online|search the internet|do a web search|look online|google|web search) for {product};
  (google|look up online|find online) {company}; (find|what's) the (website|phone number|address|contact details) (of|for) {company};
  (price of|cost of|cheapest|deals on|where can I buy|where to buy|discount on|best price for) {product};
  how much (is|does|are) {product} (cost|going for|selling for|these days|); is {product} (in stock|on sale|worth buying|any good);
  (reviews of|ratings for|what do reviewers say about|alternatives to|recommend) {product}; best {product} (this year|under 200|to buy);
  (Proxmox|Nextcloud|Jellyfin|Plex|Pi-hole|router|NAS) (cluster|upgrade|hardware|reverse proxy) (tutorial|guide|walkthrough|tips|forum);
  (latest|newest|current) (version|release) of (Proxmox|Debian|Firefox|Node); when is the (next|new) (iPhone|Zelda|season) coming out;
  (what's|what is|tell me|check|give me|find|look up|show me) the (stock|share) (price|value|quote) (of|for) {company};
  {company} (stock|shares|share price|stock price|stock quote|market cap|ticker) (today|now|please|);
  how (is|are|did) {company} (stock|shares) (doing|trading|performing|close|do) (today|this week|);
  (is|has|did) {company} (stock|share price) (up|down|gone up|dropped|rise|fall) (today|since yesterday|);
  what (is|are|did) {company} (trading at|shares worth|close at|selling at|open at); how much is (a|one) share of {company};
  (how is|what's|how did) the (stock market|market|dow jones|nasdaq|ftse|s&p 500) (doing|at|close|do) (today|now|);
  (which|what) stocks (are up|gained most|should I buy|fell|are hot) (today|this week); how (are|is) my (stocks|portfolio|shares) doing;
  (stock|market|share) (prices|update|report|rates|trends|movers); (keep me updated on|track|follow) the price of {company} stock;
  (current|today's|latest|what's the) price of (gold|oil|bitcoin|petrol|gas|silver|ethereum); (bitcoin|gold|crypto) (price|value|is above 50000);
  (what's|tell me|check|find|I need) the (exchange|conversion|currency) rate (between|for|of|from) {money} (and|to) {money};
  (convert|change|exchange) (20|100|five|fifty|a thousand) {money} (to|into|for) {money}; {money} (to|vs|against|versus) {money};
  how many {money} (is|are in|can I get for|make|equal|would I get for|to) (one|a|10|250|twenty) {money};
  (how much is|what is|what's) (a|one|50|300|ten|the) {money} (in|worth in|equal to in|against the|compared to the) {money};
  (is|how strong is|how is) the {money} (up|stronger|weaker|doing|falling) (against|than) the {money};
  (today's|current|latest) (exchange rates|rate for the euro|mortgage rates|interest rates|currency rates|value of the pound);
  (how's|how is|what's|how bad is|how heavy is|check|tell me about) (the|) traffic (like|looking|) {route};
  (is there|is there any|will there be|will I hit|any|should I expect) (traffic|congestion|a jam|delays|roadworks|an accident|construction) {route};
  (is|will) (the|) traffic (be|) (bad|heavy|light|slow|moving|clear|backed up) {route}; traffic (conditions|report|update|situation|info) {route};
  (are|is) the (roads|highway|motorway|freeway|bridge|interstate) (busy|clear|jammed|congested|closed|blocked) (now|today|this morning|);
  how long (is my commute|will it take to drive|is the drive|to get) (to work|downtown|to the airport|today);
  (directions|fastest route|best way to drive|quickest way) to (the airport|the station|work|the stadium);
  (when is|what time is|are there delays on) the (next|last) (train|bus|ferry|tram) to (Leeds|town|Boston);
  (cheap|book|find|status of) (flights|a hotel|train tickets|flight BA 117) (to|in|for) (Rome|Dublin|next month);
  (any|are there any|what|find|show me|list|suggest|recommend some|I'm looking for) {outing} {around};
  (are there|is there|what are the|tell me about|know of any) (good|fun|upcoming|local|free|interesting) {outing} (happening|going on|on|) {around};
  what's (on|happening|going on|there to do) (in town|near me|nearby|downtown|in my area|around here|in the city) (tonight|this weekend|today|);
  what's (on|happening) in (Bristol|Austin|Berlin|New York) (this weekend|on saturday|tonight);
  (things|something fun|stuff|anything) to do {around}; (what can I do|where should I go|where can we go out) {around};
  (find|nearest|best|where's a good|recommend a|closest|top rated) {shop} (near me|nearby|in town|around here|open now|in Leeds);
  (what time does|when does) (the|) {shop} (open|close) (today|on sunday|); is the {shop} open (today|now|late|on sunday);
  (opening hours|menu|reviews) (for|of) the {shop}; (movie|cinema) (showtimes|listings|times) {around}; tickets for (the match|the tour);
  what (films|movies) are (showing|playing|in theaters|at the cinema) {around}; (new|which) (movies|films) (in cinemas|at the theater|are out) (this week|now);
  (who won|what was the score of|what's the score in|what time is) the (game|match|race) (last night|today|tonight);
  (what's|what is|tell me|how about) the (exchange rate|rate of exchange|going rate) (between|for|with|in) (Mexico and Japan|the UK and India|China|Europe);
  what is the (value|worth|price|rate) of (the|a|one) {money} (in|against|versus|next to) {money}; {money} {money} (rate|exchange|now);
  (what's|what is) {company} (stock|share price|worth) (at|doing|today|now); (outlook|analyst forecast|dividend|earnings) for {company} (stock|shares);
  (best performing|top|which) (funds|etfs|investments|index funds) (this year|have the best returns|to invest in);
  (local|nearby|upcoming|weekend|tonight's|tomorrow's|community|popular) {outing}; (show me|list|find|what are) (local|nearby|tomorrow's|this week's) {outing};
  (where|when|what time) is the (next|) (festival|concert|parade|fair|show|farmers market) {around}; is anything (fun|good|special) (on|happening) {around};
  (which|what) (show|concert|event|gig) (can|should) I (go to|see|attend) {around}; (quickest|clearest|least busy) (road|route|way) (home|to work|into town);
  (what's the|what is the|latest|final) score (of|in|for) the (Arsenal|Yankees|Celtics|cricket) (game|match); did (the Packers|Liverpool) win (today|last night);
  what time is it (in Sydney|in New York|now); is (tomorrow|monday|today) a (bank|public|) holiday;
  is the (M4|A30|ring road|bypass|tunnel|coast road) (shut|blocked|busy|at a standstill|flooded|moving); any (queues|holdups|crashes) on the (M1|A14|road);
  (what's|where's|is there) a (good|decent|cheap) (chip shop|noodle bar|steak house|garage|vet) (near me|near here|close to me|nearby);
  how much (are|is) (a kindle|ray bans|lego sets|a playstation|winter tyres) (now|new|second hand|);
  (best|cheapest|quietest|most reliable|top rated|budget) {fitting} (for a small flat|for renters|brands|to buy|on the market|);
  (cost to install|price of a new|cost of replacing the|how much is a new|where to buy a) {fitting};
  {fitting} (ideas|reviews|prices|installation|buying guide|size guide|wiring diagram|brands|pros and cons|designs|trends);
  (kitchen|bedroom|bathroom|living room|garage|basement|garden|patio) (decor ideas|makeover cost|layout tips|storage ideas|design trends);
  do I need (a visa|a permit|a licence|an adapter|travel insurance|an id|a lawyer|vaccines) (for|to visit|in) (Peru|Thailand|Canada|Texas);
  (things to do|places to stay|national parks|best beaches|camping|hiking trails|day trips) (in|near|around) (Wales|Oregon|Crete|Kyoto);
  (Chicago Bears|Real Madrid|Red Sox|Formula 1) (schedule|fixtures|roster|tickets);
  (Plex|Proxmox|Pi-hole|Nextcloud|Jellyfin|Grafana) (vs|versus|compared to|alternative to) (Emby|ESXi|Blocky|Dropbox|Kodi|Kibana);
  (live scores|league table|lottery numbers|tv schedule) (today|tonight|this week)`,
  {
    product: `a used ThinkPad, noise cancelling headphones, a 4 TB drive, an air fryer, a robot vacuum, the new iPhone, a smart lock,
      a Synology NAS, running shoes, a heat pump, an electric bike, a graphics card, zigbee bulbs, a standing desk`,
    fitting: `thermostat, garage door, door lock, ceiling fan, water heater, dishwasher, smoke detector, window, light switch,
      security camera, solar battery, motion sensor, air conditioner, front door`,
    company: `Apple, Tesla, Nvidia, Microsoft, Amazon, Google, Ford, Boeing, Netflix, Walmart, IBM, Shell, Disney, Facebook,
      Unilever, Coca Cola, Vodafone, General Motors, Intel, Starbucks`,
    money: `dollars, euros, pounds, yen, pesos, rupees, francs, yuan, US dollars, Canadian dollars, British pounds, dollar, euro,
      pound, USD, EUR, GBP, Australian dollars, krona, rubles, won, baht, Mexican pesos, lira, rand, dinar, sterling, Japanese yen,
      Indian rupee, American money, CAD, dirham, currency`,
    route: `on the way to work, downtown, on the M6, on I-95, right now, on my commute, to the airport, on the highway, near me,
      this morning, on the way home, in the city, on main street, at rush hour, on my route, in Atlanta, to the office, today`,
    outing: `events, concerts, festivals, gigs, shows, exhibitions, markets, activities, fairs, comedy nights, parties, meetups,
      sporting events, live music, events`,
    around: `near me, this weekend, tonight, in town, nearby, in my area, in Chicago, next week, around here, today, in the city,
      on friday, in my neighborhood, close by, this month`,
    shop: `pharmacy, pizza place, restaurant, coffee shop, supermarket, hardware store, plumber, gas station, post office, sushi bar,
      bank, pub, dentist, mall`,
  },
);

export const examples = [...patterned, ...everydayExamples];
