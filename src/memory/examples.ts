export const examples = `what did I note about the boiler
what did we decide about the backup schedule
did I write anything down about the router
what do my notes say about the garage door opener
remind me what I said about the loft insulation
do you remember where the stopcock is
do you remember what paint we used in the hall
what do you remember about the dishwasher repair
what have I told you about my allergies
what did I tell you about the car
search my notes for zfs
find my note on the vlan layout
look in my notes for the plumber
is there a note about the media server
any notes on the printer
show me my notes about the garden
what have we saved about the holiday
what did I save about the tax return
recall what we agreed about pocket money
what did we agree with the builder
why did we choose proxmox
why did I move the database to the other disk
why did we stop using the old thermostat
what was the reason we dropped the second access point
how did I fix the printer last time
how did we fix the dns problem
how did I get the zigbee stick working
what was the fix for the stuttering video
what was the workaround for the failing upgrade
what did I do last time the pool degraded
how did we solve this before
have we had this error before
how did I set up the vpn
how did I configure the reverse proxy
what are my steps for renewing the certificate
what is our procedure for restoring a backup
what's my checklist for leaving on holiday
where is my runbook for a power cut
where did I put the passports
where did we leave the spare key
where do we keep the fuses
where did I store the christmas lights
where did I say the ladder was
who has our spare key
who did we lend the drill to
who borrowed my tent
who is our electrician
what is our dentist called
what was the name of the roofer we used
which company serviced our heat pump
when did I replace the nas disks
when did we last change the water filter
when did I last descale the kettle
when did we have the chimney swept
when did we buy the washing machine
when did I install the new switch
when did we repaint the kitchen
when does our broadband contract end
when does my warranty on the laptop run out
when is our insurance due for renewal
when is my sister's birthday
when is our anniversary
which size of filter does our furnace take
which bulbs did we buy for the landing
what colour did we paint the nursery
what model is our lawnmower
what tyre size did I write down
which drives did I order
what address did I give the printer
which port did I pick for the wiki
which vlan did we put the cameras on
what did I name the new container
what's the serial number of my bike
what is our policy number
what shoe size did I note for the kids
what is my favourite tea
what do I usually order from the takeaway
which foods does my daughter dislike
what are my preferences for meetings
what do you know about me
what gift ideas have I saved
which books did I want to read
what film did my brother recommend
what did the vet tell us about the cat
what did the mechanic say about our brakes
what did my landlord say about the damp
what did we talk about last week
what did we discuss yesterday about the migration
what did I ask you to remember
what have I asked you to keep in mind
what did you and I conclude about the firewall
in our last conversation what did we plan
what was decided at our family meeting
what did I promise the neighbours
what did I jot down on monday
read me my latest note
list my recent notes
what have I pinned
what's in my saved memories about networking
check your memory for the alarm installer
what do we call the old laptop
what do I mean by the blue box
what's our nickname for the rack
how much did we pay for the fence
how much did I quote for the job
what did we spend on the new roof
what was our old address
what lessons did I record from the last migration
did I mention anything about the gutters
did we ever settle on a name for the puppy
have I made a note of the meter number
what is the wifi password
what's the guest network password
what is the gate code
what's the combination for the bike lock
what's the code for the key safe
when is bin day
which day is the recycling collected
what size is the furnace filter
where is the spare key
where is the stopcock
where are the spare batteries kept
what's the plumber's phone number
what is the babysitter's number
what's our account number with the gas company
when is the electrician coming
when is the cleaner due
what time is my appointment
what time is the school pickup
when is Noor's swimming lesson
when does the recycling go out
what's on my schedule
am I busy on saturday
what is grandad's postcode
what size coat does our youngest wear
who has the key to the allotment
I forgot what we decided about the shed`.split('\n');
