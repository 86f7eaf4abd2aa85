export const examples = `which mutation saves a memory
what mutation adds a watch
which endpoint creates an album in immich
which endpoint lists all users
what endpoint deletes a tag
which api call uploads a photo
what is the endpoint for marking an item as played
is there an endpoint to rename a playlist
grocy api endpoint for adding stock
jellyfin api endpoint to scan the library
does paperless have an api for uploading documents
what api call has the version
which api route has the user profile
what rest call consumes a product
which http request starts a library scan
what request do I send to create a share link
how do I create an album with the api
how do I add a recipe using the mealie api
how do I get a token from the api
how can I list devices via the api
how do I search assets with the immich api
how to delete a user with the rest api
how do I paginate results in your api
how do I call the search endpoint
how do I authenticate against the jellyfin api
how would a script add an item to the shopping list
how can my script fetch the album list
what parameters does the search endpoint take
what are the required fields for the create user endpoint
what schema does the albums endpoint use
what is the request body for creating a tag
which query parameters does the items endpoint accept
what does the response of the sessions endpoint look like
which auth scheme does that endpoint use
which endpoints are deprecated
show me the endpoints for playlists
list the endpoints about users
list the operations of the grocy api
find the api operation that archives an asset
find an endpoint for resetting a password
search the api catalog for thumbnails
look up the endpoint for subtitles
give me a request template for adding a chore
show the api call for pausing playback
api call to rotate a key
endpoint to download an original
endpoint for listing tags
api for creating a shared link
immich api delete asset
jellyfin api subtitles endpoint
grocy api add product to stock
paperless api bulk edit
what is the path for getting a single item
which post endpoint adds a user to an album
which get endpoint has statistics
what delete endpoint removes a device
which put call updates the user settings
which operation in the openapi spec refreshes metadata
what does the swagger description say about login
which apis are indexed
which apis do you know
what is in the api catalog
is there a graphql subscription for that
which graphql subscription should a client open
which endpoint gives a websocket
what api lets a script follow events
api endpoint for webhooks
which endpoint streams a video
what endpoint signs a user out
which endpoint merges two people
api endpoint for sending an invitation
which graphql type is that field on
what subscriptions does the schema have
which mutation clears the cache
what is the mutation for pausing a watch
graphql mutation to trigger a snapshot
which graphql field gives the version
which graphql query lists the sources
what field in your graphql schema has a cursor
what arguments does the search field take
which graphql query reads the query log
how do I page a list in your graphql api
which graphql query takes a date range
how do I add a watch in graphql
how do I save a memory from a script
how do I recall memories over the api
how do I read health from your api
what does your graphql schema offer for patterns
what can I query in the hearthgraph schema
how do I use the hearthgraph api to ask a question
show me the graphql query for that
write the graphql mutation to remove a watch
which function in the yaml package parses a document
which function of that library sends a request
what method in the client library closes the connection
what is the signature of the parse function
which class in the sdk handles retries
what does the package export for validation
what arguments does the connect method take
which sdk call lists buckets
find the library function that formats a date
which exported function builds a schema
which method of the indexed package parses json
sdk function for uploading
what endpoint should I call to favourite a photo
which endpoint do I need to move an asset
which api do I call to add a user
what call gets me the id of an album
which endpoints need an admin key
what endpoints does that api have`.split('\n');
