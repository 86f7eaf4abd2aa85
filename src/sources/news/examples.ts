import { phrasings } from '../phrasings.ts';

export const examples = phrasings(
  `catch me up on the headlines; any news about solar panels; what are this morning's top stories;
  (news|headlines|the news|the headlines|rss|my feeds|top stories|any news|any headlines|my news|rss feeds);
  (latest|today's|breaking|top|recent|morning|local|world|current|daily|trending|international|national) (news|headlines|stories) {when};
  (what's|what is|what are) the (latest|top|main|biggest|newest|current|most recent) (news|headlines|stories|story) {when};
  (give me|read me|tell me|show me|play|I want to hear|bring up|get me|let me have|open|check|find|list) the (news|headlines) {when};
  (can you|could you|please|would you) (read|give me|summarise|fetch|go through) (the|some|my) (news|headlines|top articles);
  (what's|anything|anything interesting|anything big|is there anything good) in (the news|my feeds|the papers|my rss reader) {when};
  (anything new|what's new|any new articles|any unread items|new posts) in my (feeds|rss|reader|subscriptions|news feed);
  (check|read|open|refresh|show) (my|the|) (rss|feeds); rss (headlines|updates|items|please);
  (news|daily|morning|evening) (briefing|digest|roundup|bulletin|summary|update|flash); current (events|affairs) {when};
  what's (happening|going on|new) (in|around) the (world|country|news) {when}; what is making (news|headlines) {when};
  (what happened|did anything big happen) (in the world|in politics|around the globe) {when}; what's trending {when};
  (any|is there any|is there|what's the|got any|I want|show me|tell me) news (about|on|regarding|from|of|concerning) {topic};
  (news|headlines|articles|stories|updates|coverage|reports) (about|on|regarding) {topic}; {topic} (news|headlines|in the news);
  (what's|give me|tell me|read) the latest (on|about|with|news on|news about|developments in) {topic};
  (what's|what is) (happening|going on|new) (with|in) {topic} {when}; (update me|fill me in|catch me up|brief me) on {topic};
  (has there been|have you got|are there) any (updates|stories|articles|announcements|developments) (on|about) {topic};
  what (are the papers|is the press|is the media|are my feeds) (saying|reporting) about {topic}; is {topic} in the news;
  (latest|top|today's|recent|any|show me|what's the|read me the) {desk} (news|headlines|stories); {desk} news {when};
  what's (new|the latest|happening) in {desk}; (keep me|get me) (posted|updated|up to date|informed) (on|about) {topic};
  (alert|notify|tell) me (when|if) there is (news|an article|a story) (about|on) {topic}; there is news about {topic};
  (news|headlines|top stories|the latest|latest articles) (from|on) {outlet}; {outlet} (news|headlines|front page|top story);
  (what's|what is new) on {outlet} {when}; what (does|is) {outlet} (have|reporting|say) {when};
  (read|open|play|put on|check|go to|pull up) {outlet} (news|headlines|for me|); what did the (president|prime minister) say {when};
  (show me|tell me about|brief me on|any) current (events|affairs); (news|headlines) (about|on) (the markets|the storm|the outage|prices|the match);
  what's (going on|happening) (at|in) (the white house|parliament|washington|the middle east|westminster);
  what (did|has|is) the (government|mayor|minister|council|union|court|senate|central bank) (announce|decided|doing about rents|say|planning|ruled) {when};
  (any word|any new information|any more details|anything new|what's the story|is there an update) (on|about|regarding|with) {topic};
  (anything|something|what's) (good|interesting|new|unread) to read {when}; what is {outlet} (running|covering|leading on);
  who is (ahead|leading|winning) in the (polls|election); (election|referendum|vote) (results|updates|latest) {when}`,
  {
    when: 'today, this morning, right now, tonight, this week, lately, for today, at the moment, please, now, yesterday, of the day',
    topic: `the election, Docker, Ukraine, the economy, climate change, Apple, the president, Spain and Portugal, immigration, Linux,
      the strike, the wildfires, artificial intelligence, the world cup, congress, China, the royal family, the trial, NASA,
      the budget, the peace talks, my town, the campaign, Home Assistant, the earthquake, health care, the scandal, the war,
      Governor Ashdown, the senate race, electric cars, the environment, self hosting, the new tax bill`,
    desk: `tech, sports, political, business, science, world, local, entertainment, financial, football, celebrity, technology,
      politics, security, gaming, health, crime, foreign`,
    outlet: `the BBC, CNN, Reuters, the Guardian, NPR, Hacker News, the New York Times, Fox, Ars Technica, Sky, Al Jazeera, ESPN,
      the Washington Post, NBC, ABC, Bloomberg, the Verge, the newspaper`,
  },
);
