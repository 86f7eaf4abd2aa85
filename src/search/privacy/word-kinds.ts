import likeWords from './like-words.json' with { type: 'json' };

/**
 * Words that say the same about whose affair a question is. What the examples teach about some of a kind then holds for
 * the rest, so "did the roofer ring" is read much as "did the plumber call" is. A plural goes with its singular.
 */
const KINDS = {
  kin: `mum mom mummy mommy mama mother dad daddy papa father parent grandma grandpa granny grandad granddad gran nan nana
    grandmother grandfather grandparent grandson granddaughter grandkid grandchildren hubby wife husband spouse partner
    fiance fiancee boyfriend girlfriend ex sister brother sibling daughter son niece nephew aunt auntie aunty uncle cousin
    stepson stepdaughter stepdad stepmom stepmum inlaws godson goddaughter twins youngest eldest abuela abuelo oma opa`,
  child: 'kid child children baby toddler teen teenager boy girl newborn infant',
  acquaintance: `neighbour neighbor friend guest visitor tenant lodger roommate flatmate housemate boss manager coworker
    colleague client buyer seller landlord landlady family guy lady people folks classmate hoa`,
  helper: `cleaner housekeeper maid babysitter sitter nanny childminder carer caregiver aide walker gardener landscaper
    plumber electrician roofer builder contractor handyman carpenter painter decorator locksmith mechanic installer
    technician engineer inspector surveyor adjuster appraiser mover courier postman mailman tutor teacher
    principal headteacher coach instructor lawyer attorney solicitor accountant realtor broker adviser advisor agent
    caterer photographer groomer hairdresser barber repairman caseworker mediator notary architect tiler plasterer crew exterminator sweep sweeper driver doula interpreter vendor supplier dealer insurer lender banker planner officer executor guardian pastor rabbi priest fitter glazier joiner chimneysweep paralegal supervisor recruiter`,
  medic: `doctor dr gp dentist orthodontist pediatrician paediatrician therapist counsellor counselor psychiatrist
    psychologist oncologist cardiologist dermatologist neurologist urologist gynecologist surgeon specialist consultant
    nurse midwife physio chiropractor optician optometrist vet pharmacist clinic hospital hospice rehab er allergist endocrinologist podiatrist radiologist rheumatologist obgyn ob hygienist dietitian audiologist gastroenterologist doc shrink`,
  title: 'mr mrs ms miss',
  pet: 'dog cat puppy kitten hamster rabbit bunny pet pup hen parrot gecko tortoise goldfish horse',
  drug: `medication medicine med pill tablet prescription refill dose dosage mg inhaler epipen insulin antibiotic
    antidepressant painkiller ibuprofen paracetamol acetaminophen tylenol advil aspirin naproxen amoxicillin penicillin
    sertraline zoloft prozac fluoxetine citalopram lexapro escitalopram wellbutrin xanax diazepam lithium adderall ritalin
    vyvanse metformin ozempic wegovy statin atorvastatin lisinopril amlodipine warfarin levothyroxine prednisone
    gabapentin omeprazole melatonin antihistamine benadryl oxycodone tramadol codeine viagra hrt steroid vitamin
    supplement chemo chemotherapy vaccine vaccination booster jab injection contraceptive methotrexate lantus humalog concerta valium klonopin ativan seroquel lamictal keppra eliquis lipitor losartan metoprolol synthroid albuterol zyrtec claritin accutane suboxone testosterone estrogen ointment dosing`,
  illness: `cancer tumour tumor lump diabetes asthma allergy allergic eczema rash fever migraine seizure epilepsy depression
    anxiety adhd autism bipolar dementia alzheimer parkinson stroke infection hiv std herpes pregnant pregnancy
    miscarriage abortion ivf fertility period addiction relapse overdose sober panic cholesterol glucose a1c thyroid
    arthritis concussion flu covid cough headache pain injury sick ill diagnosis diagnosed condition disorder blood bp`,
  procedure: `biopsy scan mri ct xray ultrasound mammogram colonoscopy bloodwork bloods lab smear ecg ekg surgery operation
    therapy counselling counseling checkup screening referral treatment dialysis braces vasectomy assessment evaluation
    result prognosis discharge test exam infusion stitches transplant bypass endoscopy transfusion swab physical psa`,
  income: `salary wage paycheck paycheque payslip payday bonus raise pension income allowance inheritance severance
    overtime earnings alimony payout settlement refund reimbursement deposit savings 401k ira isa hsa nest`,
  owing: `mortgage rent loan debt overdraft bill invoice payment balance premium deductible excess copay fee fine tuition
    instalment installment dues arrears subscription charge transaction quote estimate budget spending expenses tax
    insurance account card bank credit debit checking fund money cash owe owed owing overdue due venmo paypal irs hmrc escrow heloc payoff refinance autopay brokerage 529 cheque wire bid lien utilities owes interest limit venmo zelle trust`,
  paper: `passport licence license certificate deed lease contract policy warranty receipt statement paperwork document
    form letter record report claim application permit visa prenup agreement registration membership ticket booking
    reservation confirmation itinerary order email message text voicemail note file return grade transcript diary id`,
  dispute: `custody divorce separation lawsuit hearing court probate eviction bankruptcy arrest dui probation parole
    restraining complaint dispute argument fight affair redundancy layoff detention suspension suspended fired case trial subpoena summons deposition affidavit grievance disciplinary tribunal appeal sued suing`,
  access: `password passcode passphrase pin code combination combo login credentials username key keypad lockbox keysafe fob
    ssid token secret pw pass spare hidden seed 2fa`,
  detail: `number address phone mobile cell contact postcode zip birthday anniversary dob ssn serial plate vin reference
    ref tracking size surname maiden details extension iban routing`,
  plan: `appointment appt meeting session lesson class practice rehearsal recital interview shift visit pickup dropoff
    carpool sleepover playdate party wedding funeral christening reunion graduation trip holiday vacation flight checkin
    checkout delivery collection viewing inspection renewal deadline schedule calendar rota plan conference camp daycare
    nursery preschool school work job office dinner lunch surprise present gift chore turn rsvp cruise camping campout prom baptism reception potluck barbecue bbq getaway honeymoon departure arrival meet karate ballet piano swim scouts vacant`,
  parcel:
    'package parcel mail post groceries shopping takeout bin trash garbage rubbish recycling laundry washing dishes',
  room: `kitchen bedroom bathroom lounge hallway hall landing basement cellar attic loft porch conservatory upstairs
    downstairs playroom den study closet cupboard drawer pantry shed patio deck backyard yard garden garage driveway room
    house home apartment flat cabin cottage condo barn greenhouse pool lawn roof gutter fence stairs crawlspace`,
  fixture: `door window gate lock alarm camera doorbell bell sensor detector light lamp bulb fan tv heater oven stove kettle
    microwave dishwasher dryer washer fridge freezer boiler furnace radiator ac aircon sprinkler vacuum roomba mower
    thermostat heating blinds curtain tap faucet sink toilet shower pump filter breaker fuse meter tank battery generator
    charger plug outlet valve stopcock shutoff softener panel sofa couch mattress carpet safe mailbox grill tub`,
  belonging: `car van truck bike bicycle scooter minivan camper trailer boat wallet purse handbag bag backpack suitcase
    glasses jewellery jewelry ring necklace watch laptop ipad tablet headphones remote ladder drill tent gun rifle
    decorations box boots coat photo picture album stuff tools camry civic corolla accord outback prius jeep highlander rav4 f150 suv sedan motorcycle kayak stroller crib earrings bracelet checkbook ammo valuables snowblower macbook`,
  machine: `server nas host vm container lxc node pi router modem switch firewall vlan subnet vpn tunnel wifi network lan
    disk drive array volume share dataset backup snapshot cron cert domain hostname ip mac port rack ups cluster
    homelab printer desktop pc machine device database instance vps log admin root uptime`,
  software: `linux ubuntu debian fedora arch macos android ios iphone docker kubernetes k8s podman proxmox truenas unraid
    synology nginx caddy traefik apache postgres postgresql mysql sqlite redis python javascript typescript java rust
    golang bash powershell git github excel chrome firefox gmail outlook zfs btrfs raid ssh dns dhcp tcp udp http https tls
    ssl wireguard tailscale openvpn pihole adguard jellyfin plex nextcloud grafana prometheus ansible terraform zigbee
    zwave mqtt esphome esp32 arduino raspberry unifi pfsense opnsense systemd rsync restic borg samba smb nfs usb hdmi
    bluetooth ssd nvme cpu gpu ram json yaml regex sql css html react npm api compose vaultwarden immich frigate ffmpeg`,
  brand: `apple google amazon microsoft samsung sony lg tesla toyota honda ford bmw subaru nvidia amd intel netflix spotify
    disney youtube facebook instagram tiktok twitter whatsapp ikea costco walmart target tesco aldi lidl nike dyson bosch
    philips nintendo playstation xbox kindle pixel uber airbnb starbucks mcdonalds lego boeing openai chatgpt homekit alexa sonos ecobee hue eero netgear asus dell lenovo hp logitech garmin fitbit gopro canon nikon dewalt makita ryobi weber roku airpods oled qled volkswagen kia hyundai mazda nissan audi volvo wikipedia reddit linkedin ebay etsy`,
  place: `africa asia europe america antarctica australia usa uk england scotland wales ireland britain france germany spain
    italy portugal greece netherlands belgium switzerland austria sweden norway denmark finland iceland poland russia
    ukraine turkey egypt morocco kenya nigeria israel iran india pakistan china japan korea thailand vietnam indonesia
    philippines singapore zealand canada mexico cuba brazil argentina peru chile colombia california texas florida
    colorado alaska hawaii arizona oregon ohio utah london paris rome berlin madrid barcelona lisbon amsterdam dublin
    edinburgh manchester vienna prague venice athens istanbul dubai tokyo kyoto beijing delhi bangkok sydney toronto
    vancouver york chicago boston seattle denver austin miami vegas angeles francisco portland atlanta washington`,
  people: `american british english french german spanish italian greek roman chinese japanese korean indian mexican thai
    russian irish scottish dutch canadian australian european african asian latin egyptian viking aztec victorian medieval
    ancient human national federal global international royal catholic buddhist jewish islamic`,
  world: `world earth country city capital state continent ocean sea river lake mountain island desert volcano planet moon
    sun star galaxy universe mars jupiter saturn space war battle empire revolution century king queen president pope
    emperor minister senator government election parliament congress law constitution economy inflation population
    language religion museum cathedral castle tower bridge olympics nobel oscar grammy nasa eclipse earthquake hurricane`,
  science: `atom molecule element gravity physics chemistry biology evolution dna gene bacteria virus photosynthesis quantum
    theory theorem equation formula energy electricity oxygen carbon hydrogen acid metal mineral fossil dinosaur species
    mammal insect whale shark octopus elephant lion tiger bear wolf penguin owl bee spider snake bird animal brain
    algorithm philosophy mythology climate radiation orbit tide rainbow lightning magnet`,
  art: `film movie song lyrics novel book poem series season episode sequel trailer cast actor actress singer band author
    director character plot ending soundtrack opera symphony painting sculpture artist composer anime podcast documentary
    chords genre biography quotes franchise musical`,
  sport: `football soccer basketball baseball cricket tennis golf rugby hockey nba nfl mlb nhl fifa f1 league cup
    championship tournament playoffs bowl marathon wimbledon score standings fixtures champion player team match game
    chess poker race broncos lakers yankees arsenal cowboys celtics dodgers pickleball boxing cycling skiing`,
  food: `recipe bread cake cookie pie pasta pizza rice soup stew curry sauce salad chicken beef pork steak salmon fish egg
    cheese butter milk flour sugar yeast dough potato tomato onion garlic bean apple banana avocado lemon chocolate coffee
    tea wine beer cocktail vinegar oil tofu pancake protein calories carbs caffeine alcohol fruit vegetable meat vegan food veggie chili chilli pudding muffin scone brownie cheesecake casserole risotto lasagna taco burrito burger sausage bacon ham lamb shrimp prawn tuna noodle dumpling lentil chickpea oat yogurt cream honey jam pickle mushroom spinach carrot broccoli pumpkin berry ginger cinnamon marinade gravy pastry smoothie snack dessert gluten fiber fibre nutrition sourdough`,
  market: `stock shares nasdaq dow ftse etf dividend bitcoin ethereum crypto gold silver currency exchange rate dollar euro
    yen peso rupee franc yuan pound usd eur gbp cad sterling market price cost worth`,
  outing: `traffic congestion roadworks road highway motorway freeway interstate directions train bus ferry
    tram airport restaurant cafe pub bar bakery pharmacy supermarket store mall cinema theatre theater hotel park beach
    trail hike concert festival gig exhibition parade event fair showtimes nightlife attractions activities`,
  nearby:
    'near nearby nearest closest downtown local locally neighborhood neighbourhood area town around commute route',
  sky: `weather forecast rain snow sunny cloudy windy storm frost fog hail humidity pollen sunrise sunset umbrella uv
    news headlines`,
  choosing: `best top cheapest cheap affordable good better recommended recommend review rating comparison compare versus vs
    alternative difference pros cons deal brand popular reliable quietest easiest fastest worst suit suitable compatible`,
  learning: `meaning mean definition define explain explained describe history origin etymology facts guide tutorial
    instructions steps tips ideas advice example template checklist symptoms signs causes effects benefits risks rules
    requirements types kinds ways methods techniques basics beginner diy synonym translate pronounce spell summary chart
    diagram specs documentation syntax troubleshooting remedies exercises substitute lifespan statistics interactions calculator cheat sheet pattern care law laws map list hours menu ingredients coupons treatment prevention safety placement installation replacement wiring maintenance etiquette trivia`,
  usual: `average typical typically normal normally usual usually common ideal standard default legal illegal healthy toxic
    dangerous harmful contagious possible necessary famous generally proper properly maximum minimum required`,
  extreme: `largest biggest tallest longest deepest highest smallest richest hottest coldest rarest greatest brightest
    heaviest strongest`,
  created: `invented discovered wrote written sang sings directed composed painted founded designed built starred played
    plays voiced voices won born released published ruled conquered originated filmed assassinated`,
  doing: `make fix repair install replace remove clean cook bake boil roast grow prune build wire reset configure setup
    enable disable convert calculate prevent avoid treat choose improve reduce lower apply learn teach write draw unclog
    descale insulate sharpen migrate upgrade mount flash protect secure dispose recycle negotiate freeze`,
  said: `say said tell told mention mentioned ask asked promise promised agree agreed decide decided reply replied call
    called ring rang texted emailed messaged wanted suggest suggested confirm confirmed complain invited quoted prescribe
    prescribed`,
  spent: `pay paid spend spent earn earned borrow borrowed lend lent bought ordered booked cancelled canceled charged sent
    signed filed submitted renewed renew expire expired transferred cleared bounce bounced sold deposited withdrew`,
  moved: `come came coming arrive arrived arriving leave left leaving staying visiting picking dropping collecting driving
    flying land landed away back gone went delivered woke woken asleep awake fed walked watching feeding babysitting`,
  kept: 'put keep kept hide hid stored stashed parked lost missing stolen buried saved',
  lender:
    'chase amex visa mastercard citi barclays hsbc natwest lloyds monzo fidelity vanguard schwab geico allstate comcast verizon',
  amount:
    'amount total remaining outstanding leftover status date time reading level location name outcome reason units',
  body: `knee hip shoulder wrist ankle elbow neck foot feet toe hand finger tooth teeth gum eye ear nose throat skin hair
    stomach heart lung liver kidney muscle bone joint sleep weight`,
  plant: `plant tree flower rose tulip orchid cactus succulent basil herb seedling grass weed shrub hedge soil compost mulch
    mice ant wasp mosquito termite mould mold`,
  failing: `broken leaking stuck slow noisy smells error fails failing crash crashing dripping flickering clogged frozen squeaky
    overheating beeping hurt hurts sore cannot unable denied refused failed exception timeout invalid undefined fatal traceback unexpected daemon module`,
  now: 'yet still already again currently anymore lately recently',
  day: `today tonight tomorrow yesterday monday tuesday wednesday thursday friday saturday sunday weekend morning afternoon
    evening night overnight earlier`,
  period: 'week month year term quarter semester',
  month: `january february april june july august september october november december christmas thanksgiving easter summer
    winter spring autumn`,
  name: `aaron abby adam ahmed aiden aisha alan alex alice ali amanda amelia amir amy ana andrew andy angela anna anne ava
    barbara becky ben beth betty bob brandon brenda brian caleb carlos carmen carol caroline charlie charlotte chloe chris
    claire connor dan dana daniel danny dave david deb debbie denise derek diana diego donna dylan eleanor elena eli
    elizabeth ella ellie emily emma eric erin ethan eva evan fatima finn fiona frank fred gary gemma george gina grace greg
    hannah harry hassan heather helen henry holly ian isaac isabel isla ivan jack jacob jake james jamie jane janet jason
    javier jeff jen jenna jennifer jenny jess jessica jill jim joan joe john jon jordan jorge jose josh joyce juan judy
    julia julie karen kate katie kayla keith kelly ken kevin kim kyle laura lauren leah leo liam lily linda lisa liz logan
    lucas lucy luis luke maggie marco marcus margaret maria marie martha martin mary mason matt maya megan mei
    melissa mia michael michelle miguel mike mohammed molly nadia nancy naomi natalie nate nathan neil nick nicole nina
    noah nora oliver olivia omar owen pam pat patrick paul pedro pete peter phil rachel raj ravi rebecca richard rick rob
    robert ron rosa ruby ryan sally sam sandra sara sarah scott sean sharon simon sofia sophie steph steve sue susan
    tara ted theo thomas tim tina todd tom tony tyler vicky victor wei wendy william yuki zach zara zoe`,
};

/** scripts/like-words.py adds the common words that an embedding model finds most like each kind's. */
const KIND_BY_WORD = new Map(
  [...Object.entries(likeWords), ...Object.entries(KINDS)].flatMap(([kind, words]) =>
    words.split(/\s+/).map((word) => [word, kind.toUpperCase()] as const),
  ),
);

export const kindOf = (word: string): string | undefined =>
  KIND_BY_WORD.get(word) ??
  KIND_BY_WORD.get(word.replace(/s$/, '')) ??
  KIND_BY_WORD.get(word.replace(/(i?)es$/, (_, i) => (i ? 'y' : '')));

const FAMILIES = {
  SOMEONE: 'KIN CHILD ACQUAINTANCE HELPER MEDIC TITLE NAME',
  AFFAIR: 'PROCEDURE INCOME OWING PAPER DISPUTE ACCESS DETAIL PLAN PARCEL LENDER',
  HEALTH: 'DRUG ILLNESS BODY',
  THING: 'PET ROOM FIXTURE BELONGING MACHINE',
  PUBLIC: 'SOFTWARE PEOPLE WORLD SCIENCE ART SPORT FOOD MARKET OUTING NEARBY SKY PLANT',
  NAMED: 'PLACE BRAND PROPER FULLNAME',
  INQUIRY: 'CHOOSING LEARNING USUAL EXTREME CREATED DOING',
  EVENT: 'SAID SPENT MOVED KEPT PAST',
  TIME: 'NOW DAY PERIOD MONTH',
};

const FAMILY_BY_KIND = new Map(
  Object.entries(FAMILIES).flatMap(([family, kinds]) => kinds.split(' ').map((kind) => [kind, family] as const)),
);

export const familyOf = (kind: string): string => FAMILY_BY_KIND.get(kind) ?? kind;
