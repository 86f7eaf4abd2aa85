export const examples = `find my car insurance policy
find the boiler warranty in my documents
where is my passport scan
where's our tenancy agreement
show me my latest electricity bill
show my last payslip
pull up our mortgage statement
find my birth certificate
find the receipt for our washing machine
do I have a valid driving licence
do I have a signed tenancy agreement
is there an active warranty for the fridge
do I have a receipt for the laptop
do we have the invoice from the plumber
have I got the manual for our dishwasher in Paperless
do I have my tax return from 2022
is our marriage certificate in Paperless
is my employment contract in my documents
search my documents for pension
search Paperless for deposit
search our paperwork for the meter number
look for vaccination in my scans
which of my documents mention the roof
any documents about the extension
what documents do I have from the council
documents from the bank
letters from my dentist
any letters from the school in my documents
show our invoices from the garage
did I get a letter from the tax office
what did the solicitor send me
documents tagged medical
show my documents tagged tax
which documents have the tag warranty
list our paperwork tagged house
my documents from last month
documents dated in March
what invoices do I have from 2024
my bank statements from last year
our water bills this year
receipts from last week in Paperless
my phone bill from January
how many documents do I have
how many invoices are in Paperless
how many documents are tagged school
what's new in Paperless
what documents were added recently
what did I scan yesterday
which documents were scanned this week
any new documents
my most recent scans
what is my policy number
what does our lease say about pets
when does my home insurance policy expire
how much was our last gas bill
how much was the vet invoice
what does my contract say about notice
find the PDF of our travel insurance
where did I file the MOT certificate
find my pension statement
find our council tax bill
I need the paperwork for the car
get me a copy of my prescription letter
find my insurance claim form
show the scanned receipt for the sofa`.split('\n');
