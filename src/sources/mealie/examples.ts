export const examples = `do we have a recipe for lasagne
do I have a recipe for flapjacks
have we got a risotto recipe
find my recipe for chilli
show me our pancake recipe
what's our recipe for pizza dough
pull up my goulash recipe
where is our carrot cake recipe
is moussaka in my recipes
is ramen in our cookbook
is there a focaccia recipe in Mealie
search Mealie for tagine
search my recipes for noodles
what ingredients are in our paella recipe
what do I need for my brownie recipe
what are the steps in our ratatouille recipe
how long does my stew recipe take
what can I cook with leeks
what can we make with aubergine and feta
what can I make with leftover rice
what can I cook with chicken and rice
what can we cook with potatoes
what can I make with mince
what could we cook with lentils and carrots
what can I bake with apples
what can we make with cheese
what can I cook with butter and flour
what should I cook with broccoli
which of our recipes use spinach
which of my recipes have mushrooms in them
do we have any recipes with salmon
any saved recipes using tofu
our recipes that use up courgettes
my recipes without cheese
do we have any vegetarian recipes
show our dessert recipes
list my soup recipes
which of my recipes are tagged quick
have I got any baking recipes
what breakfast recipes do we have
how many recipes do we have
how many recipes are in Mealie
what recipes do I have
what's new in Mealie
what recipes were added recently
any new recipes this week
which recipes did I save last month
what's for dinner
what's for dinner tonight
whats for tea
what is for lunch tomorrow
what's for breakfast on Sunday
what's for supper on Friday
what are we having for dinner
what are we eating tonight
what are we having for lunch on Saturday
what am I cooking tomorrow
what are we cooking this weekend
what's on the meal plan
show the meal plan for this week
what is the meal plan for next week
what meals are planned
which dinners have we planned this week
is anything planned for dinner on Monday
what's on our menu today
what did we have for dinner yesterday
what did we eat on Tuesday
read me the meal planner`.split('\n');
