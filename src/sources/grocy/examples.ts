export const examples = `do we have any milk
do we have any eggs left
do we have flour in the pantry
do we have bread
do we have 4 eggs
have we got two onions
do we have three tins of tomatoes
do we have fresh herbs
do we have fresh fruit
do we have tomatoes
have we got coffee
have we got any butter
have we got any bread left
is there any cheese in the fridge
are there any peas in the freezer
is there any coffee left
do I have sugar in the cupboard
do we still have olive oil in stock
is rice in stock at home
does Grocy have any pasta
check Grocy for lentils
how much yoghurt do we have left
how much cereal is left
how many onions do we have
how many tins of beans are in the pantry
how many toilet rolls have we got left
how many bottles of juice are left
are we out of tea
are we out of washing up liquid
have we run out of ketchup
did we run out of cat food
we are out of honey
we have no bananas left
we have fewer than three apples left
are we low on potatoes
are we running low on oats
what are we running low on
what have we run out of
what needs restocking
what's in the pantry
what do we have in the freezer
what food is in the fridge
what groceries do we have
what's in stock in the larder
list our food stock
what expires soon
what food is about to expire
what's going off this week
is any food expiring tomorrow
what should we use up first
what needs eating soon
has any food expired
has anything expired
what is expired
is anything in the fridge out of date
what's past its best before date
when does the cream expire
when does our ham go off
is the chicken still good
has the hummus gone off
what's the use by date on our mince
some food is about to expire
what's on the shopping list
read me the shopping list
show my grocery list
what do we need to buy
what do I need to get from the supermarket
is garlic on the shopping list
are carrots on our shopping list
how many things are on the shopping list
the shopping list is empty
do we need to buy nappies`.split('\n');
