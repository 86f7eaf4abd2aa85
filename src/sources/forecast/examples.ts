import { phrasings } from '../phrasings.ts';

export const examples = phrasings(
  `will it rain tomorrow evening; do I need an umbrella this afternoon; how is the weekend's weather looking;
  (weather|forecast|the weather|the forecast|weather outlook|local forecast|outlook for the week);
  (weather|forecast|the weather|temperature) {when}; {place} (weather|forecast|temperature); weather (in|for|near) {place};
  (today's|tomorrow's|this week's|tonight's|the weekend's|monday's) (weather|forecast|high|low|temperatures|conditions);
  (what's|how's|what is|how is) the weather (like|doing|looking|going to be|shaping up) {when};
  (what's|how is) the weather (like|looking) (in|over in|around) {place}; what will the weather be in {place} {when};
  what is the (forecast|weather forecast|outlook|weather prediction) for {place} {when};
  what (kind|sort|type) of (weather|day) (should I expect|are we in for|is coming|will we get) {when};
  (give me|tell me|read me|show me|I'd like|can I get|I want to know|check|look up|find|pull up) the (weather|forecast) {when};
  (could you tell me|I need|please get|let me hear|do you know) the (weather|forecast|temperature) (for|in) {place};
  (seven day|5 day|ten day|hourly|extended|weekly|long range|three day) (forecast|weather|outlook) (please|for here|);
  (current|latest|local|detailed) weather (report|update|conditions|details|information|status);
  what does the (forecast|weather|week|weatherman|weather report) (say|look like|hold|predict) {when};
  is there (a|any) (weather|storm|flood|wind|snow) (warning|alert) (in force|for our area|today);
  any (weather|storm|frost|wind|flood|heat|tornado|ice) (warnings|alerts|advisories) {when};
  is (bad|severe|nice|rough|good) weather (coming|on the way|expected|due|ahead); how bad is the weather getting;
  will the weather (hold|improve|clear up|turn|stay like this|get worse) {when}; weather at my (location|current position);
  is it {sky} (outside|out|out there|right now|at the moment|); is it {sky} in {place}; will it be {sky} {when};
  is it (going to|gonna|supposed to|meant to|likely to) be {sky} {when}; will it (get|turn|stay) {sky} in {place} {when};
  (is|will) (tomorrow|saturday|the weekend|today|tuesday) (looking|be) {sky}; it (is|will be|gets|is going to be) {sky} {when};
  (tell me|let me know|check|I wonder) (if|whether) it (is|will be) {sky} (in|near|at) {place};
  is it (going to|gonna|about to|supposed to|expected to|due to) (rain|snow|freeze|hail|storm|pour|thunder) {when};
  (will|might|could) it (rain|snow|freeze|drizzle|sleet|storm|clear up|warm up|cool down) (in {place}|soon|again|at all);
  is it (raining|snowing|hailing|pouring|drizzling|storming) (outside|out|now|yet|still|here|);
  is it (raining|snowing) in {place}; it (rains|snows|freezes|is raining|is going to rain|will snow|stays dry) {when};
  (will there be|is there|are we getting|should I expect|do we expect|are we due|is there going to be) {fall} {when};
  (any|is there any|are they calling for|there is|there is no) {fall} (coming|forecast|expected|in the forecast|on the way|due);
  (will there be|is there) {fall} (in|near) {place} {when}; {fall} {when}; is {fall} (expected|likely|predicted) {when};
  (what's the|what are the|how high is the|) (chance|odds|probability|likelihood|risk) of {fall} {when};
  how much (rain|snow|rainfall|sun) (will we get|is expected|will fall|is coming) {when};
  how many inches of (snow|rain) (are we getting|are due); when (will|does|is) the (rain|snow|wind|storm) (stop|start|ease|arrive);
  when (will it|is it going to|does it) (rain|snow|stop raining|be sunny|get warmer) (next|again|);
  when is the next (dry|sunny|rainy|warm) day; which day (this week|next week) is (warmest|driest|best for a walk|coldest);
  how (hot|cold|warm|windy|humid|chilly|cool) (is it|will it be|will it get|is it going to be|does it get) {when};
  how (hot|cold|warm|windy|humid) is it (out there|outside|out|outdoors); how (hot|cold|warm|humid) is it in {place};
  what (is|will be) the (temperature|temp|high|low|humidity|wind speed|uv index|wind chill|heat index|dew point) {when};
  what is the (temperature|temp|humidity|wind|visibility|air pressure) (in|like in) {place};
  what's the (current|outside|expected|highest|lowest|maximum|minimum|overnight) (temperature|temp) (today|now|tomorrow|);
  (high|low|max|min) (temperature|temp|) (for|) {when}; how many degrees (is it|will it be) (outside|out|today|tomorrow);
  what (temperature|temp) (is it|will it be|does it feel like) (outside|out there|tomorrow|today);
  (temperature|forecast|weather) in (celsius|fahrenheit|centigrade); what's it like (outside|out|out there|outdoors) (today|now|);
  what's it (like|going to be like) in {place} {when}; how does it (look|feel) (outside|out there);
  will (it|the temperature) (drop|go|be|climb|reach|fall) (below|above|over|under) (zero|freezing|30 degrees|80) {when};
  (it|the temperature|the wind|the high) (is|drops|gets|goes) (below|above|over|under) (freezing|25 degrees|20 mph|zero) {when};
  how (strong|fast|bad) (is|will be) the wind {when}; which (way|direction) is the wind blowing; wind (speed|gusts) {when};
  (do|will) I need (a|my|an|to bring a|to take my|to wear a) {gear} {when};
  should I (bring|take|wear|pack|carry|grab|put on) (a|my|an|some) {gear} (today|tomorrow|when I go out|to work|tonight|);
  is (a|my|an) {gear} (needed|necessary|a good idea|enough) {when}; can I (leave|skip|wear) (my|the) {gear} {when};
  (do I need|will I want|should I take|do we need) (a|an|) {gear}; (do I need|should I take) (a coat|an umbrella|a jacket) (with me|at all);
  what should I wear {when}; how should I dress {when}; do I have to (shovel|salt|de-ice|scrape) the (drive|path|car) {when};
  is it (a good day|nice enough|warm enough|dry enough|good weather|ok) (for a|to) (picnic|swim|barbecue|cycle|hike|mow|golf) {when};
  can I (hang the washing out|go for a run|go to the beach|sit outside|dry laundry outside) {when};
  should I (cover|water|bring in) the (plants|tomatoes|lawn) {when}; will the roads be (icy|slippery|wet) {when};
  (when|what time) is (sunset|sunrise|dawn|dusk|sundown) {when}; (sunrise|sunset) (time|tomorrow|today|);
  (is|has) the sun (up|risen|set|gone down) (yet|);
  (when|what time) (does|will) the sun (set|rise|come up|go down|come out); when does it get (dark|light);
  (tell me|let me know|do you know|I wonder) (how|what) the weather (is like|will be|is doing|looks like) {when};
  (what is|describe|how about|what about) the weather (of|at|for|outside in) {place}; (home|hometown|city|area) (forecast|weather) {when};
  (any|is there a|is there any) (sign|hint|threat|possibility) of {fall}; (is it|will it be|is today) {gear} weather;
  (is|would|are) (a|my|) {gear} (be|) (wise|sensible|the right choice|too much) {when}; how {sky} (is|will be) (tomorrow|tonight|the weekend);
  (what's|what is|what about) the (high|low) (temperature|) {when}; (and|what about|how about) (tomorrow|the weekend|tonight);
  did it (rain|snow|freeze|hail|get cold|stay dry) (yesterday|last night|overnight|this morning|on sunday); was it {sky} (yesterday|last night|last week|earlier);
  when (did it last|was the last time it) (rain|snow|freeze); when was the last {fall}; was there (any|a|) {fall} (yesterday|last night|on monday); has it (rained|snowed) (today|this week|since sunday);
  how (much rain fell|hot was it|low did it drop|windy was it) (yesterday|last night|overnight); (yesterday's|last night's) (weather|rainfall|low);
  (will|am) (I|we) (get|going to get|be) (wet|rained on|drenched|too hot|sunburnt) (walking back|on the school run|at the match|later);
  (is|will) the (sun|sky) (out|be clear|shining|be blue) {when}; are there (clouds|storms) (about|in the sky|coming)`,
  {
    when: `today, tomorrow, tonight,, this morning, this afternoon, this evening, tomorrow morning, tomorrow night, later, now,
      this week,, next week,, this weekend, on monday, on tuesday, next wednesday, on thursday, on friday, this saturday, sunday,
      at 5 pm, at noon,, in two hours, in the next few days, the day after tomorrow, for the rest of the day, overnight, right now,
      on march 14th, in 3 days,, at seven am, for today, for tomorrow, for the week, over the next hour, here, in my area,
      on the first of june, 20 minutes from now, currently,, all day, in the morning, next month, around midnight`,
    place: `Leeds, Tokyo, Denver, New York, Lisbon, San Diego, Oslo, Nairobi, Chicago, London, Paris, Cape Town, Seattle, Ohio,
      Florida, Texas, Spain, Lake Placid, Port Alder Maine, Glenrock WY, Bosnia and Herzegovina, Yellowstone National Park,
      Cedar Bluff State Forest, my town, the city, Kelowna, North Dakota, Los Angeles, Boston, Mumbai, Saint Kitts, Tromso`,
    sky: `sunny, cloudy, rainy, windy, foggy, snowy, stormy, hot, cold, warm, chilly, freezing, humid, dry, wet, clear, overcast,
      nice, mild, icy, breezy, muggy, cool, warmer, colder, hotter, temperate, frosty, misty, pleasant, gloomy, fine`,
    fall: `rain, snow, frost, fog, hail, sleet, thunder, a storm, showers, thunderstorms, a blizzard, sunshine, wind, drizzle,
      precipitation, a snowstorm, a heatwave, clouds, lightning, snowfall, ice, a hurricane, sun, rainfall`,
    gear: `umbrella, coat, jacket, raincoat, sweater, scarf, gloves, hat, boots, sunscreen, sunglasses, shorts, jumper, wellies,
      sandals, rain gear, snow boots, hoodie`,
  },
);
