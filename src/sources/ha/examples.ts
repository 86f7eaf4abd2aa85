import { phrasings } from '../phrasings.ts';

export const examples = phrasings(
  `are the doors locked; does anything in the house need attention; which lights are still on;
  (house|home|security|lock|door|sensor|battery|alarm|device|light|window) (status|summary|check|report|overview);
  (lights|locks|doors|windows|batteries|sensors|the house|thermostat|motion|doors locked|lights on|windows open|low batteries);
  (how's|how is|check on|what's the state of|give me a summary of) (the|my|our) (house|home|place|flat|apartment) (doing|looking|);
  is (the|my|our) (house|home|place) (secure|locked up|ok|safe|all shut|empty); is everything (locked|closed|off|shut|ok at home|locked up);
  (is|was) anything (open|unlocked|left on|still on|switched on|left open) (in the {room}|at home|upstairs|);
  what's (on|open|running|switched on|going on|playing) in the {room}; (how is|status of|what about|check) the {room};
  is (the|my|our) {device} {power}; is the {room} {device} {power}; is the {device} in the {room} {power}; the {device} is {power};
  are (the|any|all the|all|my|any of the) {devices} {power} (in the {room}|); are the {room} {devices} {power};
  (which|what|how many) {devices} are {power} (in the {room}|right now|); (any|list the|show me the) {devices} {power};
  are (exactly|at least|more than) (2|three|4) (lamps|fans|lights) (on|running|off); between 2 and 5 lights are on;
  (tell me|check|do you know|can you see) (if|whether) (the|my) {device} is {power}; {room} {devices}; the {devices} are {power};
  did (I|we|someone|anyone) (leave|forget) the {device} (on|running|plugged in); did I (turn|switch|shut) off the {device};
  (what's|what is|tell me|get|check) the (state|status|setting|mode|level|value|reading) of the {room} {device};
  is (the|my) {opening} {shut}; is the {room} (door|window|blind|curtain|shade) {shut}; (the|a|any) {opening} is {shut};
  are (the|any|all the|all my|all|both) {openings} {shut} (in the {room}|); (which|what|how many) {openings} are {shut};
  (did|have) (I|we) (lock|close|shut|locked|leave open) the {opening}; (any|the|all the) {openings} (are|) {shut};
  are the (front and back|side and patio) doors {shut}; (make sure|check|confirm) (that|if|) the {opening} is {shut};
  (how far open|what position) (is|are) the (blinds|shutters|garage door|awning); the {opening} (opens|closes|unlocks|is left open);
  (turn|switch|put|shut|power) (on|off) the {device} (in the {room}|please|); (turn|switch) (the|my|all the) {room} {devices} (on|off);
  (open|close|lock|unlock|shut|raise|lower) the {opening}; (start|stop|pause|activate|run|toggle|disable) (the|my) {device};
  (dim|brighten|turn up|turn down) the (lights|lamp|heating|volume|fan) (in the {room}|a bit|); make it (warmer|cooler|brighter|darker) in here;
  (set|change|adjust|put) the (thermostat|heating|ac|temperature|oven|brightness|fan speed) to (21 degrees|70|50 percent|low);
  (set|make|change) the {room} (light|lights|lamp) (to|) (red|blue|warm white|half brightness); (activate|run) the (movie|bedtime) (scene|routine);
  (what's|what is|tell me|check) the (temperature|humidity|temp|air quality|co2|light level|noise level) (in|of) the {room};
  how (warm|cold|hot|humid|stuffy|bright|damp) is (it in|) the {room}; {room} (temperature|humidity|temp|co2|air quality);
  what is the {room} (temperature|humidity|temp) (now|at the moment|reading); is (it|the air) (too|) (cold|warm|hot|stuffy|damp|dry) in the {room};
  (how warm is it|what's the temperature|how humid is it|how cold is it|how's the air) (inside|indoors|in here|in the house|upstairs|downstairs|at home);
  (indoor|inside|house|room) (temperature|humidity|air quality|climate|conditions); which room is (warmest|coldest|the most humid|occupied);
  the {room} (is|gets|drops|temperature is|humidity is) (over|under|above|below|warmer than) (25 degrees|16|60 percent);
  what (is|temperature is) the (thermostat|heating|ac|water heater|oven|fridge|freezer) (set to|at|on|reading|doing);
  (what's|what is) the (target|set|thermostat|freezer|pool|hot water|fridge) temperature; is the (heat|heating|cooling|furnace|boiler) (on|running);
  what does the {sensor} sensor (say|read|show|report); (is|are) (the|any) {sensor} (sensor|sensors|detector|alarm) (on|triggered|clear|active|tripped);
  (is there|any|is there any|do we have|there is) (a leak|smoke|water|gas|motion|movement|carbon monoxide|a water leak|flooding) (detected|) in the {room};
  (is|was) (any|) {sensor} (detected|being detected|sensed) (anywhere|at home|); (any|are there any) (leaks|water leaks|alarms going off|smoke alarms);
  (which|how many|what) {sensor} sensors are (on|triggered|active|off) (now|at home); (what's|what is) the {measure} (of|on|at|in) the {device};
  (what's|what is|how high is|show) the (current|) {measure} (level|reading|sensor|in the house); the {measure} is (above|below|over) (1000|20);
  is the (alarm|security system|house alarm|burglar alarm) (armed|set|on|disarmed); (arm|disarm) the alarm; the alarm is (armed|triggered|off);
  (is|are) (anyone|anybody|someone|everyone|the kids|nobody) (home|at home|in|in the {room}|away); who (is|is at|is not) home (right now|);
  is {person} (home|at home|away|at work|back yet|in|at school); where is {person} (right now|now|at the moment); {person} (is|gets|leaves|arrives) home;
  (nobody|no one|someone|everyone) is (home|away); how many people are (home|in the house); is the {room} (occupied|empty|free);
  (when was|where was|was there) (the last|any|recent) (motion|movement); is (someone|anyone|there a package) at the (door|front door|gate);
  (which|any|are any|do any|are there|how many) batteries (are|) (low|flat|dying|need replacing|running out|need changing|on charge);
  (what's|how is|how much is left in|check) the battery (level|) (of|on|in|for) (the|my) (phone|lock|sensor|remote|tablet|car);
  (is|how full is) (the|my) (phone|car|sensor|lock|home) battery (low|charged|charging|full|); (a|any|the) battery is (low|below 20 percent);
  how much (power|electricity|energy|water|gas) (am I|are we|is the house|is the {device}) (using|drawing|consuming) (now|today|);
  how much (energy|electricity|power|solar) (have we|did we|did the panels|have I) (used|use|produce|generated) (today|so far);
  how much (energy|electricity|power) did (we|I|the house) (use|consume) (yesterday|last week|this month|overnight);
  (power|energy|electricity|solar|water) (usage|consumption|draw|use|production) (now|today|at home|); what's (using|drawing) the most power;
  is the (washing machine|dryer|dishwasher|laundry|wash|oven|print|vacuum) (done|finished|still going|ready|running) (yet|);
  how (long|much time) is left on the (washer|dryer|dishwasher); the (washing machine|dryer|dishwasher) (is done|finishes|has finished|stops);
  (where is|what is) the (vacuum|robot|mower|roomba) (doing|now|); is the (vacuum|mower|car) (docked|charging|stuck|plugged in|cleaning);
  what's (playing|on) (on|) the (tv|speaker|living room tv|stereo) (right now|); how (bright|loud|fast) is the (lamp|speaker|fan);
  (which|any|are any|what) (devices|sensors|entities|things) (are|) (unavailable|unreachable|not responding|disconnected|connected);
  who is (home|in|at home|away|in the house|out|still home|not in); is (anyone|anybody|everyone|someone) (home|in); where is everyone;
  (pause|resume|mute|unmute|stop|skip) (the|this) (music|tv|song|track|speaker|playback) (in the {room}|); (next|previous|skip this) (track|song);
  (do I have|do we have|have we got|are there) any (open windows|lights on|doors open|low batteries|fans running);
  is it (warmer|colder|more humid) (inside|indoors|upstairs) than (outside|out|downstairs);
  (send|tell) the (vacuum|robot|mower) (home|to its dock|to clean the {room}); (clean|vacuum|water) the {room}; (lights|heating|fan) (off|on) (please|now);
  how (full|empty|warm|much is left in) (is|) the (water tank|bin|oil tank|salt reservoir|pool|water butt); what is the (car's range|charge level|tank level);
  (is it|how) (cold|warm|hot|stuffy|damp) (in here|is it in here|inside|indoors); what (are|is) the (panels|solar|inverter) (making|generating|putting out);
  (outdoor|garden|outside) (sensor|sensors|sensor readings); (outdoor|garden) conditions;
  is there a (fire|flood|gas leak); is (the house|anything) on fire; anything (open|unlocked|on); what does home assistant (say|show); (any|are there) (firmware|device) updates`,
  {
    room: `kitchen, living room, bedroom, bathroom, office, garage, hallway, basement, attic, nursery, dining room, porch, garden,
      master bedroom, guest room, laundry room, den, lounge, study, shed, patio, kids room, cellar, upstairs, downstairs, backyard,
      conservatory, pantry, first floor, entryway, workshop, greenhouse, driveway, balcony, family room`,
    device: `light, lamp, fan, tv, heater, oven, stove, iron, kettle, coffee maker, air conditioner, ac, thermostat, dishwasher, dryer,
      washer, plug, switch, outlet, humidifier, dehumidifier, air purifier, sprinkler, pump, ceiling fan, speaker, vacuum, radiator,
      fridge, charger, camera, porch light, night light, fireplace, boiler, valve, microwave, hot tub, doorbell, smart plug, light`,
    devices:
      'lights, lamps, fans, switches, plugs, heaters, lights, devices, appliances, sensors, outlets, speakers, cameras, bulbs',
    power:
      'on, off, still on, running, turned on, turned off, switched on, switched off, on, off, working, active, left on',
    opening: `front door, back door, garage door, garage, gate, side door, window, patio door, door, skylight, deadbolt, lock,
      front door lock, curtain, shutter, blind, mailbox, fridge door, cat flap, smart lock`,
    openings: 'doors, windows, locks, blinds, curtains, shades, shutters, gates, covers, garage doors, awnings, valves',
    shut: 'open, closed, locked, unlocked, shut, still open, ajar, secured, jammed, opened, left open, down, up',
    sensor: `motion, smoke, leak, door, gas, moisture, occupancy, presence, vibration, sound, tamper, carbon monoxide, heat, light,
      water, cold, safety, problem, connectivity, power, window, temperature`,
    measure: `voltage, power, co2, pm2.5, illuminance, pressure, humidity, brightness, signal strength, voc, energy, soil moisture,
      carbon dioxide, battery, volume, speed, aqi, water flow`,
    person: 'Maria, Tom, dad, mum, my wife, my husband, Priya, the dog, Jonas, my son',
  },
);
