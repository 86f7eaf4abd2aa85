export const examples = ['latest headlines', 'any news about solar panels', 'rss feeds', 'top stories'];
