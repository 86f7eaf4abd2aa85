export const examples = `show my photos from last weekend
show me our photos from yesterday
photos I took last month
pictures we took in August
my photos from 2019
our pictures from Christmas
what photos did I take on Saturday
did we take any photos last week
find my pics from 3 May 2023
any photos from this morning
my latest photos
the most recent pictures in Immich
what's new in Immich
show our photos of Grandma
my pictures of Oliver
do we have any photos of Priya
have I got a picture of Tom and Hannah together
find our photos with Dad in them
photos of the kids from last summer
our family photos from June
how many photos of Noah do we have
pictures of my sister in my photo library
our photos from Rome
my pictures taken in Scotland
photos from our trip to Japan
show our holiday snaps from Crete
do I have any photos from Berlin
pictures I took in New York last year
how many photos did we take in Spain
our vacation pictures from Canada
show our wedding album
open my photo album called Garden
photos in the birthday album
what's in our camping photo album
what photo albums do we have
list my albums in Immich
how many pictures are in the graduation album
find my photos of a sunset
our pictures of the dog in the snow
my photos of a red bicycle
do I have a photo of our old car
find the picture I took of the whiteboard
search my photos for waterfall
search Immich for birthday cake
photos of our cat sleeping
that photo of us on a boat
my screenshots and pictures of receipts in Immich
do we have any pictures of the kitchen before the renovation
look through our photos for fireworks
show my favourite photos
our favorite pictures from last year
my starred photos of mountains
show our home videos
videos I took at the concert
do we have any videos of the baby
my video clips from last Sunday
how many photos do I have
how many pictures are in Immich
how many videos are in our photo library
when did I last take a photo of Amir`.split('\n');
