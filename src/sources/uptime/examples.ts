export const examples = ['is everything up', 'are any services down', 'uptime of my servers', 'any outages'];
