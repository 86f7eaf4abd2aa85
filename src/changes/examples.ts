const lines = (text: string) => text.trim().split(/\s*[|\n]\s*/);

export const examples = lines(`
what changed | what has changed today | anything change since this morning | what changed during my shift at work
what's different since yesterday | any changes in the last hour | recent changes | show me the change log
what happened overnight | did anything happen last night | what happened while I was asleep | what did I miss
catch me up | bring me up to date on the house | fill me in on what went on today | give me a recap of the day
what went on while we were out | anything happen while I was away | anything new since I left | overnight report
what's been going on at home this afternoon | summarise the last 12 hours | activity since noon | recent activity
what happened over the weekend | run me through the past three days | any events in the house since Tuesday | home event history
has anything changed since breakfast | is anything different from an hour ago | what's new around here since lunch
timeline of this evening | list today's events at home | what occurred between midnight and six | was it a quiet night
did I miss anything important | anything unusual happen yesterday | any incidents this week | any surprises today
what happened at home in the past 30 minutes | what changed on the network today | what changed in the homelab
did anything go wrong while we were on holiday | what has happened since I went to bed | anything odd in the night
tell me what shifted since I last looked | rundown of everything since 7am | what took place while nobody was in
did the garage open today | did the garage open while I was at work | was the front door opened last night
did anyone open the back door this afternoon | has the gate been opened since noon | did a window get opened today
when was the front door last opened | when did the garage door last close | what time did the back door open
how many times did the front door open today | how often was the garage opened this week | which doors opened overnight
was the patio door used while we were gone | were any windows opened yesterday | when did the blinds last move
did somebody unlock the door in the night | when was the back door last unlocked | what time was the house locked up
did the lock jam at any point this week | were any doors unlocked while I was out | lock history for today
has the shed been opened lately | door activity in the last six hours | did the mailbox get opened this morning
was there any motion overnight | did anything move in the hallway last night | when was motion last seen in the garden
any movement while we were away | how many times did the driveway sensor trip today | motion events since midnight
did anyone come in while I was at the office | has anybody been in the garage since Monday | last time the cellar door opened
did the alarm go off last night | when was the alarm last armed | was the alarm disarmed this morning
has the smoke detector gone off this month | was there a leak at any time this week | when did the leak sensor last trigger
did any batteries run low this week | which devices dropped off yesterday | did any sensors go offline overnight
when did the thermostat lose connection | have any devices come back since this morning | what went unavailable today
when was Plex last down | when did the NAS last go offline | did Jellyfin go down last night | was the router down today
has Nextcloud been down this week | did anything go down overnight | were there any outages yesterday | outages this week
how many outages did we have this month | list recent outages | outage history | any downtime in the last 24 hours
how long was the server down yesterday | how much downtime did Pi-hole have last week | what went down while I slept
did the internet drop during the night | how often has the VPN dropped lately | when was the last outage
which services crashed today | did any service restart or fail since noon | has anything been flapping
when did Grafana come back up | what time did the proxy recover | did the backup server recover overnight
was everything up all night | did my services stay up over the weekend | has the website had any blips today
what broke since yesterday | which monitors changed state today | did the wifi cut out while I was gone
last time Proxmox was unreachable | how many times did Vaultwarden fall over this week | service incidents since Friday
was there an interruption this morning | did any containers die in the past two hours | what recovered in the last hour
is the forecast any different from earlier | did the forecast shift overnight | any changes to tomorrow's forecast
was the weather outlook revised today | did the predicted high change since yesterday | forecast changes this week
which headlines came in while I was at work | what's changed in my feeds since last night | what got added since yesterday
any updates since I last checked | status changes in the past day | what's changed in the last 48 hours
state changes this evening | diff since yesterday | what was the last thing that happened | latest events at home
show the history of the garage door | what happened to the NAS yesterday | what happened in the kitchen today
did I sleep through anything | what have I missed | anything I should know about from the night | brief me, I just got in
I've been gone all day, what's the story | I just woke up, any drama | anything kick off while I was napping | get me up to speed
has the kitchen window been opened this morning | has the side door been unlocked today | was there movement upstairs after eleven
did Grafana go offline on Saturday | did the proxy go down over the holiday | what have we slept through | what did I doze through
has anything happened | all quiet since I left | recap last week for me | how did the night go at the house
`);
