/** Prices, shopping, travel and sport, which go out of date in a library. Model-written. */
export const everydayExamples = `
pedro pascal new series; sam kerr injury; emma raducanu ranking; how much does Ronaldo earn; who did Liverpool sign; Chiefs depth chart; dinner for six on a budget; what's a pint cost in Oslo;
how much do movers charge; what should a crown cost without insurance; why are eggs so expensive; ps5 pro price; typical solicitor fees for conveyancing; going rate for lawn mowing;
second hand leaf battery cost; tooth fairy going rate; is a heat pump worth it in an old house; decent budget headphones; are Miele vacuums worth the money;
looking for a waterproof jacket under 150; anyone rate the Ninja Creami; kobo libra colour review; three days in Seville; jfk to manhattan cheapest; rainy day Edinburgh with kids;
where to stay in Queenstown; how do tariffs raise prices; franking credits; mortgage rates forecast; student loan repayment plans; bond yields and prices; why do banks charge overdraft fees;
who sets interest rates; iphone 16 price; lumber prices; boiler replacement cost; price of a big mac in switzerland; netflix plans; vet fees for spaying; wedding photographer rates; braces cost;
skip hire prices; disneyland tickets; lego titanic rrp; How much are people paying for firewood; Is butter cheaper at Aldi; what's a fair price for a cleaner per hour; when do TVs go on sale;
how much does it cost to run a tumble dryer; what's a used Golf worth these days; about how much is a new clutch; what do electricians charge to fit a socket;
how pricey is Copenhagen for a weekend; cost to charge a tesla at home; what does a funeral cost; are flights cheaper on Tuesdays; smart lock with keypad reviews; espresso grinder under 300;
Is the Steam Deck still worth getting?; are heated airers cheap to run; premier league top scorers; duckworth lewis; tokyo metro pass; lisbon day trips; eurostar luggage; new york on a budget;
paris museum pass; we're thinking of Norway in June, what's worth seeing; is the Louvre shut on Mondays; how much is an eye test; how much are dentures; how much is a crown on the NHS;
what's an ambulance ride cost in America; how much are driving lessons; how much is daycare in Toronto; what does a divorce cost on average; how much is laser eye surgery;
what do vets charge for a dental; nicest towns in Tuscany; prettiest villages in the Cotswolds; quiet beaches in Crete; good hikes in Tasmania; pretty drives in Vermont; easyjet hand luggage;
qantas baggage allowance; four days in Vienna plan; weekend in Krakow ideas; tumble dryer running costs; bidet seat reviews; why did Nixon resign`
  .split(';')
  .map((example) => example.trim());
