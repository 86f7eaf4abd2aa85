export const examples = [
  'search the web for usb hubs',
  'price of a raspberry pi',
  'reviews of mesh routers',
  'restaurants near me',
];
